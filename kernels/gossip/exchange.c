/* Dimension exchange, in four forms.
 *
 * Before the step across the dimension of `span`, a node holds the pieces of the `span` nodes of
 * its subcube, which lie together. It swaps them for its neighbour's. No two circuits meet.
 *
 * A step sends before it posts its receive: the post is then done while the message is on the
 * wire, and still before the neighbour's arrives. */
#include <cube.h>
#include <stddef.h>

#include "kernels/gossip/strategies.h"

void gossip_by_exchange(const gossip_round *round)
{
    const long *offsets = round->offsets;
    char *all = round->all;
    long me = round->me;
    long type = round->type;
    long start = offsets[me];
    long end = offsets[me + 1];
    for (long span = 1, nodes = round->nodes; span < nodes; span += span) {
        long sent = isend(type + span, all + start, end - start, me ^ span, 0);
        long theirs = (me ^ span) & -span;
        long from = offsets[theirs];
        long to = offsets[theirs + span];
        long received = irecv(type + span, all + from, to - from);
        start = from < start ? from : start;
        end = to > end ? to : end;
        msgwait(sent);
        msgwait(received);
    }
    gossip_arrived(round, 0, round->nodes);
}

static long send_subcube(const gossip_round *round, long type, long span)
{
    long mine = round->me & -span;
    return isend(type + span, gossip_piece(round, mine), gossip_bytes(round, mine, span),
                 round->me ^ span, 0);
}

static long receive_subcube(const gossip_round *round, long type, long span)
{
    long theirs = (round->me ^ span) & -span;
    return irecv(type + span, gossip_piece(round, theirs), gossip_bytes(round, theirs, span));
}

/* Works on what the step before that of `span` brought; before the first, on the own piece. */
static void work_before(const gossip_round *round, long span)
{
    long half = span >> 1;
    if (half == 0) {
        gossip_arrived(round, round->me, 1);
    } else {
        gossip_arrived(round, (round->me ^ half) & -half, half);
    }
}

void gossip_by_overlap(const gossip_round *round)
{
    for (long span = 1; span < round->nodes; span += span) {
        long sent = send_subcube(round, round->type, span);
        long received = receive_subcube(round, round->type, span);
        work_before(round, span);
        msgwait(sent);
        msgwait(received);
    }
    work_before(round, round->nodes);
}

/* Figure 6 of Pourzandi and Tourancheau overlaps only the work on what was received. Their Figure 2
 * has a node do its own before it communicates, so the first exchange hides nothing. */
void gossip_by_pipelined(const gossip_round *round)
{
    work_before(round, 1);
    for (long span = 1; span < round->nodes; span += span) {
        long sent = send_subcube(round, round->type, span);
        long received = receive_subcube(round, round->type, span);
        if (span > 1) {
            work_before(round, span);
        }
        msgwait(sent);
        msgwait(received);
    }
    if (round->nodes > 1) {
        work_before(round, round->nodes);
    }
}

/* A step pairs up if both its messages are long: a grant never waits long behind a short one. Work
 * is hidden behind the steps from that of `first_hiding` on. */
static void exchange_in_pairs(const gossip_round *round, long first_hiding)
{
    const long *offsets = round->offsets;
    char *all = round->all;
    long me = round->me;
    long first_type = round->type;
    long pair_above = round->pair_above;
    for (long span = 1, nodes = round->nodes; span < nodes; span += span) {
        const long *mine = offsets + (me & -span);
        const long *theirs = offsets + ((me ^ span) & -span);
        long out = mine[span] - *mine;
        long in = theirs[span] - *theirs;
        long type = first_type + span;
        long sent;
        long received;
        if (out > pair_above && in > pair_above) {
            received = irecv(FORCE_TYPE + type, all + *theirs, in);
            csendrecv(type, NULL, 0, me ^ span, 0, type, NULL, 0);
            sent = isend(FORCE_TYPE + type, all + *mine, out, me ^ span, 0);
        } else {
            sent = isend(type, all + *mine, out, me ^ span, 0);
            received = irecv(type, all + *theirs, in);
        }
        if (span >= first_hiding) {
            work_before(round, span);
        }
        msgwait(sent);
        msgwait(received);
    }
}

void gossip_by_paired_exchange(const gossip_round *round)
{
    exchange_in_pairs(round, round->nodes);
    gossip_arrived(round, 0, round->nodes);
}

void gossip_by_paired_overlap(const gossip_round *round)
{
    exchange_in_pairs(round, 1);
    work_before(round, round->nodes);
}

void gossip_by_paired_pipelined(const gossip_round *round)
{
    work_before(round, 1);
    exchange_in_pairs(round, 2);
    if (round->nodes > 1) {
        work_before(round, round->nodes);
    }
}

/* A force type is lost unless its receive is posted, so an empty message says when it is. */
static long get_ready(const gossip_round *round, long span)
{
    if (span >= round->nodes) {
        return -1;
    }
    long received = receive_subcube(round, FORCE_TYPE + round->type, span);
    msgignore(isend(round->type + span, NULL, 0, round->me ^ span, 0));
    return received;
}

static void await_ready(const gossip_round *round, long span)
{
    if (span < round->nodes) {
        crecv(round->type + span, NULL, 0);
    }
}

/* A node gets ready two steps ahead. Its ready message leaves the port behind one step's data, and
 * is received while the next step's is on the wire. */
void gossip_by_forced(const gossip_round *round)
{
    long received = get_ready(round, 1);
    long next = get_ready(round, 2);
    await_ready(round, 1);
    for (long span = 1; span < round->nodes; span += span) {
        long sent = send_subcube(round, FORCE_TYPE + round->type, span);
        long after_next = get_ready(round, span << 2);
        work_before(round, span);
        await_ready(round, span << 1);
        msgwait(sent);
        msgwait(received);
        received = next;
        next = after_next;
    }
    work_before(round, round->nodes);
}
