#include <cube.h>
#include <string.h>

#include "kernels/gossip/strategies.h"

/* The own piece is copied out, since NX does not promise that it may lie inside the result. */
void gossip_by_gcolx(const gossip_round *round)
{
    long bytes = round->lengths[round->me];
    void *mine = gossip_scratch(round, bytes);
    memcpy(mine, gossip_piece(round, round->me), (size_t)bytes);
    gcolx(mine, round->lengths, round->all);
    gossip_arrived(round, 0, round->nodes);
}
