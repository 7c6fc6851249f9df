/* Bruck's concatenation, which takes ceil(log2 P) steps for any P.
 *
 * Before the step of `span`, a node holds the pieces of the `span` nodes from itself upwards,
 * counted round the end. It sends them to the node `span` below it. Pieces stay in their places;
 * only a run that goes round the end is packed, so that it is still one message. */
#include <cube.h>
#include <string.h>

#include "kernels/gossip/strategies.h"

enum {
    MAX_STEPS = 16
};

typedef struct {
    long first;
    long count;   /* up to the last node */
    long wrapped; /* and from node 0 on */
    long head_bytes;
    long bytes;
} run;

static run run_from(const gossip_round *round, long first, long count)
{
    first -= first >= round->nodes ? round->nodes : 0;
    long wrapped = first + count > round->nodes ? first + count - round->nodes : 0;
    long head_bytes = gossip_bytes(round, first, count - wrapped);
    return (run){first, count - wrapped, wrapped, head_bytes, head_bytes + round->offsets[wrapped]};
}

/* At most one of a step's two runs goes round the end, so they can share the scratch room. */
static char *place_of(const gossip_round *round, const run *pieces)
{
    return pieces->wrapped ? gossip_scratch(round, pieces->bytes)
                           : gossip_piece(round, pieces->first);
}

static char *pack(const gossip_round *round, const run *pieces)
{
    char *message = place_of(round, pieces);
    if (pieces->wrapped) {
        memcpy(message, gossip_piece(round, pieces->first), (size_t)pieces->head_bytes);
        memcpy(message + pieces->head_bytes, round->all, (size_t)round->offsets[pieces->wrapped]);
    }
    return message;
}

static void unpack(const gossip_round *round, const run *pieces, const char *message)
{
    if (pieces->wrapped) {
        memcpy(gossip_piece(round, pieces->first), message, (size_t)pieces->head_bytes);
        memcpy(round->all, message + pieces->head_bytes, (size_t)round->offsets[pieces->wrapped]);
    }
}

static void report(const gossip_round *round, const run *pieces)
{
    gossip_arrived(round, pieces->first, pieces->count);
    gossip_arrived(round, 0, pieces->wrapped);
}

void gossip_by_bruck(const gossip_round *round)
{
    long me = round->me;
    long nodes = round->nodes;
    run latest = {.first = me, .count = 1};
    for (long span = 1; span < nodes; span += span) {
        long count = span < nodes - span ? span : nodes - span;
        long below = me >= span ? me - span : me - span + nodes;
        run out = run_from(round, me, count);
        long sent = isend(round->type + span, pack(round, &out), out.bytes, below, 0);
        run in = run_from(round, me + span, count);
        char *message = place_of(round, &in);
        long received = irecv(round->type + span, message, in.bytes);
        report(round, &latest);
        msgwait(sent);
        msgwait(received);
        unpack(round, &in, message);
        latest = in;
    }
    report(round, &latest);
}

static long count_at(const gossip_round *round, long span)
{
    return span < round->nodes - span ? span : round->nodes - span;
}

static long type_of(const gossip_round *round, const run *pieces, long span)
{
    return round->type + span + (pieces->bytes > round->pair_above ? FORCE_TYPE : 0);
}

/* Ready messages sent later would queue behind data, so all the receives are posted first. One
 * run at most comes in round the end. It lies in the scratch room above any that is packed. */
void gossip_by_paired_bruck(const gossip_round *round)
{
    long me = round->me;
    long nodes = round->nodes;
    long total = round->offsets[nodes];
    char *wrapped = (char *)gossip_scratch(round, 2 * total) + total;
    long received[MAX_STEPS];
    for (long span = 1, step = 0; span < nodes; span += span, step++) {
        run in = run_from(round, me + span, count_at(round, span));
        received[step] = irecv(type_of(round, &in, span),
                               in.wrapped ? wrapped : gossip_piece(round, in.first), in.bytes);
        if (in.bytes > round->pair_above) {
            csend(round->type + nodes + span, NULL, 0, in.first, 0);
        }
    }
    run latest = {.first = me, .count = 1};
    for (long span = 1, step = 0; span < nodes; span += span, step++) {
        run out = run_from(round, me, count_at(round, span));
        const char *message = pack(round, &out);
        if (out.bytes > round->pair_above) {
            crecv(round->type + nodes + span, NULL, 0);
        }
        long sent = isend(type_of(round, &out, span), message, out.bytes,
                          me >= span ? me - span : me - span + nodes, 0);
        report(round, &latest);
        latest = run_from(round, me + span, count_at(round, span));
        msgwait(sent);
        msgwait(received[step]);
        unpack(round, &latest, wrapped);
    }
    report(round, &latest);
}
