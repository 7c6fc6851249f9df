/* Rings. In Gray-code order each node is next to its neighbours in the cube, so no two circuits
 * meet. With fewer nodes than a whole cube, the codes that have no node are passed over. */
#include <cube.h>
#include <stddef.h>

#include "kernels/gossip/strategies.h"

/* Pieces going one way round. `behind` walks back along the ring to each piece's owner. */
typedef struct {
    long step; /* 1 or -1 */
    long type;
    long next_node;
    long last_place;
    long behind;
    long piece; /* the one received last, or being received */
    long sent;
    long received;
} stream;

/* Moves `place` to the next that has a node, and returns that node. */
static long walk(const gossip_round *round, const stream *self, long *place, long step)
{
    for (;;) {
        *place = (*place + step) & self->last_place;
        long node = *place ^ *place >> 1;
        if (node < round->nodes) {
            return node;
        }
    }
}

static stream open_stream(const gossip_round *round, long step)
{
    stream self = {.step = step,
                   .type = round->type + 1 + step,
                   .last_place = (1L << nodedim()) - 1,
                   .behind = ginv(round->me),
                   .piece = round->me};
    long ahead = self.behind;
    self.next_node = walk(round, &self, &ahead, step);
    return self;
}

/* Starts to pass on the latest piece and to receive the next. Returns the one passed on. */
static long pass_on(const gossip_round *round, stream *self)
{
    long held = self->piece;
    self->sent =
        isend(self->type, gossip_piece(round, held), round->lengths[held], self->next_node, 0);
    self->piece = walk(round, self, &self->behind, -self->step);
    self->received =
        irecv(self->type, gossip_piece(round, self->piece), round->lengths[self->piece]);
    return held;
}

static void await(const stream *self)
{
    msgwait(self->sent);
    msgwait(self->received);
}

void gossip_by_ring(const gossip_round *round)
{
    stream forward = open_stream(round, 1);
    for (long missing = round->nodes - 1; missing > 0; missing--) {
        gossip_arrived(round, pass_on(round, &forward), 1);
        await(&forward);
    }
    gossip_arrived(round, forward.piece, 1);
}

static void report_other(const gossip_round *round, long piece)
{
    if (piece != round->me) {
        gossip_arrived(round, piece, 1);
    }
}

/* On an even ring, the piece from the far side comes forward only. */
void gossip_by_bidirectional(const gossip_round *round)
{
    stream forward = open_stream(round, 1);
    stream backward = open_stream(round, -1);
    for (long missing = round->nodes - 1; missing > 0; missing -= 2) {
        long from_behind = pass_on(round, &forward);
        long from_ahead = missing > 1 ? pass_on(round, &backward) : round->me;
        gossip_arrived(round, from_behind, 1);
        report_other(round, from_ahead);
        await(&forward);
        if (missing > 1) {
            await(&backward);
        }
    }
    gossip_arrived(round, forward.piece, 1);
    report_other(round, backward.piece);
}

/* Posts the receives of the stream's `count` pieces, and tells the node that sends them. */
static void get_ready(const gossip_round *round, const stream *self, long count, long *received)
{
    long place = self->behind;
    long sender = -1;
    for (long i = 0; i < count; i++) {
        long node = walk(round, self, &place, -self->step);
        received[i] =
            irecv(FORCE_TYPE + self->type, gossip_piece(round, node), round->lengths[node]);
        sender = i == 0 ? node : sender;
    }
    if (count > 0) {
        csend(self->type, NULL, 0, sender, 0);
    }
}

/* As pass_on, for a stream that is ready. Before the first piece it waits until the next node is.
 */
static long force_on(const gossip_round *round, stream *self, long received)
{
    long held = self->piece;
    if (held == round->me) {
        crecv(self->type, NULL, 0);
    }
    self->sent = isend(FORCE_TYPE + self->type, gossip_piece(round, held), round->lengths[held],
                       self->next_node, 0);
    self->piece = walk(round, self, &self->behind, -self->step);
    self->received = received;
    return held;
}

/* A ready message for each step would queue behind data just as a grant does, so one serves for
 * all. `backwards` pieces come the other way round. */
static void ring_in_pairs(const gossip_round *round, long backwards)
{
    long forwards = round->nodes - 1 - backwards;
    long *received = gossip_scratch(round, round->nodes * (long)sizeof *received);
    stream forward = open_stream(round, 1);
    stream backward = open_stream(round, -1);
    get_ready(round, &forward, forwards, received);
    get_ready(round, &backward, backwards, received + forwards);
    for (long i = 0; i < forwards; i++) {
        long from_behind = force_on(round, &forward, received[i]);
        long from_ahead =
            i < backwards ? force_on(round, &backward, received[forwards + i]) : round->me;
        gossip_arrived(round, from_behind, 1);
        report_other(round, from_ahead);
        await(&forward);
        if (i < backwards) {
            await(&backward);
        }
    }
    gossip_arrived(round, forward.piece, 1);
    report_other(round, backward.piece);
}

void gossip_by_paired_ring(const gossip_round *round)
{
    if (gossip_pieces_pair_up(round)) {
        ring_in_pairs(round, 0);
    } else {
        gossip_by_ring(round);
    }
}

void gossip_by_paired_bidirectional(const gossip_round *round)
{
    if (gossip_pieces_pair_up(round)) {
        ring_in_pairs(round, (round->nodes - 1) / 2);
    } else {
        gossip_by_bidirectional(round);
    }
}
