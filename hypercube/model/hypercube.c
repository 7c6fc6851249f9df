/* Each node's Direct-Connect Module has a channel to its neighbour in every dimension. A route
 * crosses them from the lowest up (e-cube routing), and that fixed order is why it cannot
 * deadlock. */
#include "hypercube/model/topology.h"

static int32_t neighbour(const hc_topology *self, int32_t router, int32_t channel)
{
    (void)self;
    return router ^ 1 << channel;
}

static int32_t way_out(const hc_topology *self, int32_t router, int32_t destination)
{
    (void)self;
    return __builtin_ctz((unsigned)(router ^ destination));
}

static int32_t hops(const hc_topology *self, int32_t router, int32_t destination)
{
    (void)self;
    int32_t count = 0;
    for (int32_t left = router ^ destination; left; left &= left - 1) {
        count++;
    }
    return count;
}

const hc_wiring hc_hypercube = {
    .neighbour = neighbour, .way_out = way_out, .hops = hops, .channels_per_dimension = 1};
