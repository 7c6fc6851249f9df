/* Every node sends its own piece to every other, and nothing is passed on. The two strategies
 * differ in the order. A message's type names its sender. */
#include <cube.h>

#include "kernels/gossip/strategies.h"

enum {
    WINDOW = 4 /* steps under way at once; a power of two */
};

typedef struct {
    long sent;
    long received;
} swap;

static long receive_piece(const gossip_round *round, long node)
{
    return irecv(round->type + node, gossip_piece(round, node), round->lengths[node]);
}

/* In step s each node swaps with node me XOR s. Under e-cube routing the circuits of one step share
 * no channel. Starting steps ahead hides their start-ups behind the data of earlier ones. */
void gossip_by_direct(const gossip_round *round)
{
    long me = round->me;
    long steps = 1L << nodedim();
    swap open[WINDOW] = {0};
    for (long step = 1; step < steps + WINDOW; step++) {
        long oldest = step - WINDOW;
        swap *slot = &open[step & (WINDOW - 1)];
        bool ends = oldest >= 0 && (me ^ oldest) < round->nodes;
        if (ends && oldest > 0) {
            msgwait(slot->sent);
            msgwait(slot->received);
        }
        if (step < steps && (me ^ step) < round->nodes) {
            slot->received = receive_piece(round, me ^ step);
            slot->sent =
                isend(round->type + me, gossip_piece(round, me), round->lengths[me], me ^ step, 0);
        }
        if (ends) {
            gossip_arrived(round, me ^ oldest, 1);
        }
    }
}

/* Every node is every other's partner, so one barrier serves as all the ready messages. */
void gossip_by_paired_direct(const gossip_round *round)
{
    if (!gossip_pieces_pair_up(round)) {
        gossip_by_direct(round);
        return;
    }
    long me = round->me;
    long type = FORCE_TYPE + round->type;
    swap *with = gossip_scratch(round, round->nodes * (long)sizeof *with);
    for (long node = 0; node < round->nodes; node++) {
        if (node != me) {
            with[node].received =
                irecv(type + node, gossip_piece(round, node), round->lengths[node]);
        }
    }
    gsync();
    for (long step = 1, steps = 1L << nodedim(); step < steps + WINDOW; step++) {
        long oldest = step - WINDOW;
        bool ends = oldest >= 0 && (me ^ oldest) < round->nodes;
        if (ends && oldest > 0) {
            msgwait(with[me ^ oldest].sent);
            msgwait(with[me ^ oldest].received);
        }
        if (step < steps && (me ^ step) < round->nodes) {
            with[me ^ step].sent =
                isend(type + me, gossip_piece(round, me), round->lengths[me], me ^ step, 0);
        }
        if (ends) {
            gossip_arrived(round, me ^ oldest, 1);
        }
    }
}

/* All send to node 0 first, then to node 1, and so queue for the same port and channels. */
void gossip_by_naive(const gossip_round *round)
{
    long me = round->me;
    long *received = gossip_scratch(round, round->nodes * (long)sizeof *received);
    for (long node = 0; node < round->nodes; node++) {
        received[node] = node == me ? -1 : receive_piece(round, node);
    }
    for (long node = 0; node < round->nodes; node++) {
        if (node != me) {
            csend(round->type + me, gossip_piece(round, me), round->lengths[me], node, 0);
        }
    }
    for (long node = 0; node < round->nodes; node++) {
        if (node != me) {
            msgwait(received[node]);
        }
        gossip_arrived(round, node, 1);
    }
}
