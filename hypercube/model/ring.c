/* A torus of one row. */
#include "hypercube/model/grid.h"

static hc_shape one_row(int32_t nodes)
{
    return (hc_shape){1, nodes};
}

const hc_wiring hc_ring = {.neighbour = hc_torus_neighbour,
                           .way_out = hc_torus_way_out,
                           .hops = hc_torus_hops,
                           .usual_shape = one_row,
                           .channels_per_dimension = 2,
                           .is_past_wrap = hc_torus_is_past_wrap,
                           .next_in_order = hc_torus_next_in_order};
