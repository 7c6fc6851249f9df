/* The Delta's and the Paragon's backplane. Each Mesh Routing Chip has a channel to the four around
 * it. A route runs along a row and then along a column, and never turns back, which is why it
 * cannot deadlock. */
#include <stdlib.h>

#include "hypercube/model/grid.h"

static int32_t neighbour(const hc_topology *self, int32_t router, int32_t channel)
{
    hc_grid_line line = hc_grid_line_of(self, router, channel);
    return channel <= HC_NORTH && line.place + 1 < line.length ? router + line.stride : -1;
}

static int32_t way_out(const hc_topology *self, int32_t router, int32_t destination)
{
    return hc_grid_way_out(hc_grid_offset(self, router, destination));
}

static int32_t hops(const hc_topology *self, int32_t router, int32_t destination)
{
    hc_shape offset = hc_grid_offset(self, router, destination);
    return abs(offset.rows) + abs(offset.columns);
}

const hc_wiring hc_mesh = {.neighbour = neighbour,
                           .way_out = way_out,
                           .hops = hops,
                           .usual_shape = hc_shape_squarest,
                           .channels_per_dimension = 2};
