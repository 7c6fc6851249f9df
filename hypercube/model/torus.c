/* A mesh in which a channel, the wrap, joins the two ends of every row and column. A route runs
 * along a row and then along a column, each the shorter way round; at half way, east or south. */
#include <stdlib.h>

#include "hypercube/model/grid.h"

static int32_t shorter_way(int32_t offset, int32_t length)
{
    int32_t forward = offset < 0 ? offset + length : offset;
    return 2 * forward <= length ? forward : forward - length;
}

static hc_shape offset_of(const hc_topology *self, int32_t router, int32_t destination)
{
    hc_shape offset = hc_grid_offset(self, router, destination);
    return (hc_shape){shorter_way(offset.rows, self->shape.rows),
                      shorter_way(offset.columns, self->shape.columns)};
}

/* Two routers in a line are joined once each way, and one is not joined to itself. */
int32_t hc_torus_neighbour(const hc_topology *self, int32_t router, int32_t channel)
{
    hc_grid_line line = hc_grid_line_of(self, router, channel);
    if (channel > HC_NORTH || line.length < (line.stride < 0 ? 3 : 2)) {
        return -1;
    }
    return router + line.stride * (line.place + 1 < line.length ? 1 : -line.place);
}

int32_t hc_torus_way_out(const hc_topology *self, int32_t router, int32_t destination)
{
    return hc_grid_way_out(offset_of(self, router, destination));
}

int32_t hc_torus_hops(const hc_topology *self, int32_t router, int32_t destination)
{
    hc_shape offset = offset_of(self, router, destination);
    return abs(offset.rows) + abs(offset.columns);
}

bool hc_torus_is_past_wrap(const hc_topology *self, int32_t source, hc_step step)
{
    return hc_grid_line_of(self, step.router, step.channel).place <
           hc_grid_line_of(self, source, step.channel).place;
}

/* The order is rows before columns, and within each by place. So a route that wraps has the
 * channels beyond the wrap first, and then those up to it. */
hc_step hc_torus_next_in_order(const hc_topology *self, hc_step step, int32_t from, int32_t to)
{
    int32_t source = hc_router_of(self, from);
    int32_t destination = hc_router_of(self, to);
    int32_t router = source;
    if (step.channel != HC_PORT_OUT) {
        hc_grid_line line = hc_grid_line_of(self, step.router, step.channel);
        int32_t first = hc_grid_line_of(self, source, step.channel).place;
        int32_t end = hc_grid_line_of(self, destination, step.channel).place;
        int32_t next = line.place + 1 == end && end < first ? first : line.place + 1;
        if (next != end && next != line.length) {
            return (hc_step){step.router + (next - line.place) * line.stride, step.channel};
        }
        router = step.router + (end - line.place) * line.stride;
    }
    if (router == destination) {
        return (hc_step){to, HC_PORT_IN};
    }
    int32_t channel = hc_torus_way_out(self, router, destination);
    hc_grid_line line = hc_grid_line_of(self, router, channel);
    int32_t end = hc_grid_line_of(self, destination, channel).place;
    return (hc_step){0 < end && end < line.place ? router - line.place * line.stride : router,
                     channel};
}

const hc_wiring hc_torus = {.neighbour = hc_torus_neighbour,
                            .way_out = hc_torus_way_out,
                            .hops = hc_torus_hops,
                            .usual_shape = hc_shape_squarest,
                            .channels_per_dimension = 2,
                            .is_past_wrap = hc_torus_is_past_wrap,
                            .next_in_order = hc_torus_next_in_order};
