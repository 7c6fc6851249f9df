#include "kernels/gossip/strategies.h"

#include <stddef.h>
#include <strings.h>

bool gossip_whole_cube(long nodes)
{
    return (nodes & (nodes - 1)) == 0;
}

static bool has_enough_ids(long nodes)
{
    return nodes <= GOSSIP_POSTED_NODES;
}

static const gossip_strategy STRATEGIES[] = {
    {"gcolx", "NX's own call, a stand-in for Intel's unknown algorithm", gossip_by_gcolx, NULL,
     NULL},
    {"exchange", "swap all that is held across each dimension in turn", gossip_by_exchange,
     gossip_whole_cube, gossip_by_paired_exchange},
    {"overlap", "exchange, working on one step's pieces during the next", gossip_by_overlap,
     gossip_whole_cube, gossip_by_paired_overlap},
    {"forced", "overlap with force types, after a ready message", gossip_by_forced,
     gossip_whole_cube, NULL},
    {"ring", "pass each piece round a Gray-code ring", gossip_by_ring, NULL, gossip_by_paired_ring},
    {"bidirectional", "pass each piece half way round the ring, both ways", gossip_by_bidirectional,
     NULL, gossip_by_paired_bidirectional},
    {"bruck", "send all that is held to the node 1, 2, 4... below", gossip_by_bruck, NULL,
     gossip_by_paired_bruck},
    {"direct", "send the own piece to every node, in XOR pairs", gossip_by_direct, NULL,
     gossip_by_paired_direct},
    {"naive", "send the own piece to every node, in node order", gossip_by_naive, has_enough_ids,
     NULL},
    {"tree", "gather at node 0, then broadcast", gossip_by_tree, NULL, NULL},
    {"rotated", "an exchange for each dimension at once, for all-port nodes", gossip_by_rotated,
     gossip_whole_cube, NULL},
    {"pipelined", "overlap, but working on the own piece before the first step",
     gossip_by_pipelined, gossip_whole_cube, gossip_by_paired_pipelined},
    /* It never runs: a plan puts its choice in its place. */
    {"auto", "whichever of these a cost model expects to win", NULL, NULL, NULL},
};

const gossip_strategy *gossip_strategy_at(int i)
{
    int count = sizeof STRATEGIES / sizeof *STRATEGIES;
    if (i >= 0 && i < count) {
        return &STRATEGIES[i];
    }
    return i == count && gossip_own_strategy.name && gossip_own_strategy.run ? &gossip_own_strategy
                                                                             : NULL;
}

const gossip_strategy *gossip_strategy_named(const char *name)
{
    const gossip_strategy *strategy = NULL;
    for (int i = 0; (strategy = gossip_strategy_at(i)); i++) {
        if (strcasecmp(strategy->name, name) == 0) {
            break;
        }
    }
    return strategy;
}
