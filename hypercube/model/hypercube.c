/* Each node's Direct-Connect Module has a channel to its neighbour in every dimension. A route
 * crosses them from the lowest up (e-cube routing), and that fixed order is why it cannot
 * deadlock. */
#include "hypercube/model/topology.h"

static int32_t neighbour(int32_t router, int32_t channel)
{
    return router ^ 1 << channel;
}

static int32_t way_out(int32_t router, int32_t destination)
{
    return __builtin_ctz((unsigned)(router ^ destination));
}

const hc_topology hc_hypercube = {neighbour, way_out};
