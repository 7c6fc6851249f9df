/* The machine's costs, found by timing messages. */
#ifndef GOSSIP_MEASURE_H
#define GOSSIP_MEASURE_H

#include "kernels/gossip/gossip.h"

/* Every node calls it, and gets the same values. Only the first call measures. Needs two nodes. */
const gossip_costs *gossip_measured_costs(void);

#endif
