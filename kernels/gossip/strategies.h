/* The library's own strategies, and what they share. */
#ifndef GOSSIP_STRATEGIES_H
#define GOSSIP_STRATEGIES_H

#include "kernels/gossip/gossip.h"

void gossip_by_gcolx(const gossip_round *round);
void gossip_by_exchange(const gossip_round *round);
void gossip_by_overlap(const gossip_round *round);
void gossip_by_pipelined(const gossip_round *round);
void gossip_by_forced(const gossip_round *round);
void gossip_by_ring(const gossip_round *round);
void gossip_by_bidirectional(const gossip_round *round);
void gossip_by_bruck(const gossip_round *round);
void gossip_by_direct(const gossip_round *round);
void gossip_by_naive(const gossip_round *round);
void gossip_by_tree(const gossip_round *round);
void gossip_by_rotated(const gossip_round *round);

void gossip_by_paired_exchange(const gossip_round *round);
void gossip_by_paired_overlap(const gossip_round *round);
void gossip_by_paired_pipelined(const gossip_round *round);
void gossip_by_paired_ring(const gossip_round *round);
void gossip_by_paired_bidirectional(const gossip_round *round);
void gossip_by_paired_bruck(const gossip_round *round);
void gossip_by_paired_direct(const gossip_round *round);

/* These are for `prepare`. */
void gossip_plan_radix(const gossip_round *round);
void gossip_plan_farthest(const gossip_round *round);
void gossip_plan_segmented(const gossip_round *round);
void gossip_plan_hybrid(const gossip_round *round);
void gossip_plan_grid(const gossip_round *round);
void gossip_plan_snake(const gossip_round *round);

/* The most nodes for each of which a receive may be posted: NX promises only 4,096 message ids. */
#define GOSSIP_POSTED_NODES 2048

/* For a strategy that sends pieces one by one: whether their mean length is worth pairing up, and
 * all their receives can be posted at once. */
bool gossip_pieces_pair_up(const gossip_round *round);

#endif
