/* Broadcast, complete exchange and global sum, by a choice of strategies. Link -lcollective
 * -lgossip. Plans, rounds, strategies and schedules are those of <gossip.h>.
 *
 *     gossip *plan = collective_create("broadcast", "disjoint", bytes, root);
 *     gossip_run(plan, data, NULL, NULL);
 *     gossip_destroy(plan);
 *
 * The result is in pieces, one for each node, as a gossip's is.
 *
 *   "broadcast"  `data` has `bytes`. Every node gets the root's.
 *   "alltoall"   `data` has 2 numnodes() blocks of `bytes`. The second half has this node's block
 *                for each node, and is left as it is. The first gets each node's block for this
 * one. "allreduce"  `data` has `bytes` of doubles. Every node gets the sums over the nodes.
 *   "gossip"     with pieces of `bytes` each.
 *
 * A broadcast's root may run far ahead, so all broadcasts share the 100,000 types from
 * `round->type`. A strategy must let each type name one sender. */
#ifndef COLLECTIVE_H
#define COLLECTIVE_H

#include <gossip.h>

/* Null, on every node, for an unknown operation, or as gossip_create. Only a broadcast heeds
 * `root`. Do not call gossip_set_lengths on the plan. */
gossip *collective_create(const char *operation, const char *strategy, long bytes, long root);

/* As gossip_strategy_at and gossip_strategy_named. */
const gossip_strategy *collective_strategy_at(const char *operation, int i);
const gossip_strategy *collective_strategy_named(const char *operation, const char *name);

/* In an "alltoall", this node's block for `node`. */
static inline char *collective_outgoing(const gossip_round *round, long node)
{
    return gossip_piece(round, round->nodes) + round->offsets[node];
}

#endif
