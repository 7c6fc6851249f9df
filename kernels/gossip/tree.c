/* Gather up a binomial tree to node 0, then broadcast down it. A node's subtree is itself and the
 * nodes after it, up to its lowest set bit, so a subtree's pieces lie together. */
#include <cube.h>

#include "kernels/gossip/strategies.h"

static long subtree_bytes(const gossip_round *round, long root, long span)
{
    return gossip_bytes(round, root, root + span < round->nodes ? span : round->nodes - root);
}

void gossip_by_tree(const gossip_round *round)
{
    long me = round->me;
    long total = round->offsets[round->nodes];
    long span = 1;
    for (; span < round->nodes && !(me & span); span += span) {
        if (me + span < round->nodes) {
            crecv(round->type + span, gossip_piece(round, me + span),
                  subtree_bytes(round, me + span, span));
        }
    }
    if (me != 0) {
        csend(round->type + span, gossip_piece(round, me), subtree_bytes(round, me, span),
              me - span, 0);
        crecv(round->type, round->all, total);
    }
    for (span >>= 1; span > 0; span >>= 1) {
        if (me + span < round->nodes) {
            csend(round->type, round->all, total, me + span, 0);
        }
    }
    gossip_arrived(round, 0, round->nodes);
}
