/* The operations, and what they share. */
#ifndef COLLECTIVE_OPERATIONS_H
#define COLLECTIVE_OPERATIONS_H

#include "kernels/gossip/phases.h"

enum {
    COLLECTIVE_MAX_BRANCHES = 16
};

extern const gossip_operation collective_broadcast, collective_alltoall, collective_allreduce;

/* The whole result goes down a tree from the root, in which each level multiplies the nodes by
 * `radix`. Or, `upwards`, it is summed on its way to the root. */
void collective_tree(const gossip_round *round, long radix, bool upwards);

/* A node's number counted from the root, and back. In a whole cube that keeps neighbours so. */
long collective_rank(const gossip_round *round);
long collective_node(const gossip_round *round, long rank);

/* Phases of groups of up to the strategy's first parameter, and one ring. For `prepare`. */
void collective_plan_radix(const gossip_round *round);
void collective_plan_ring(const gossip_round *round);

static inline void collective_report_all(const gossip_round *round)
{
    gossip_script_report(&round->plan->script, 0, round->nodes);
}

#endif
