/* Rows and columns, for the topologies that have them. */
#ifndef HC_GRID_H
#define HC_GRID_H

#include "hypercube/model/topology.h"

/* The row or column that a channel lies in, seen in the channel's direction: `place` counts the
 * routers behind this one, and `stride` is what a step adds to a router's number. */
typedef struct {
    int32_t place;
    int32_t length;
    int32_t stride;
} hc_grid_line;

static inline hc_grid_line hc_grid_line_of(const hc_topology *self, int32_t router, int32_t channel)
{
    int32_t columns = self->shape.columns;
    hc_grid_line line = channel < HC_SOUTH
                            ? (hc_grid_line){router % columns, columns, 1}
                            : (hc_grid_line){router / columns, self->shape.rows, columns};
    if (channel == HC_WEST || channel == HC_NORTH) {
        line.place = line.length - 1 - line.place;
        line.stride = -line.stride;
    }
    return line;
}

/* How many rows south and columns east `destination` lies. Either may be negative. */
static inline hc_shape hc_grid_offset(const hc_topology *self, int32_t router, int32_t destination)
{
    int32_t columns = self->shape.columns;
    return (hc_shape){destination / columns - router / columns,
                      destination % columns - router % columns};
}

/* Along the row first. */
static inline int32_t hc_grid_way_out(hc_shape offset)
{
    return offset.columns > 0   ? HC_EAST
           : offset.columns < 0 ? HC_WEST
           : offset.rows > 0    ? HC_SOUTH
                                : HC_NORTH;
}

/* The torus's, which the ring shares. */
int32_t hc_torus_neighbour(const hc_topology *self, int32_t router, int32_t channel);
int32_t hc_torus_way_out(const hc_topology *self, int32_t router, int32_t destination);
int32_t hc_torus_hops(const hc_topology *self, int32_t router, int32_t destination);
bool hc_torus_is_past_wrap(const hc_topology *self, int32_t source, hc_step step);
hc_step hc_torus_next_in_order(const hc_topology *self, hc_step step, int32_t from, int32_t to);

#endif
