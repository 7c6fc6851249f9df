/* The cost model behind `auto`. */
#ifndef GOSSIP_CHOOSE_H
#define GOSSIP_CHOOSE_H

#include "kernels/gossip/gossip.h"

/* The strategy that should be fastest for the round's lengths, the same on every node. */
const gossip_strategy *gossip_choose(const gossip_round *round, const gossip_costs *costs,
                                     double work_per_byte);

#endif
