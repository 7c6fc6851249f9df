/* The tree that a broadcast goes down. Intel's is not known. */
#include "hypercube/engine/state.h"
#include "hypercube/support/hints.h"

/* Lists at `end` the copies that `relay` sends for the subcube of `dimensions` around `corner`:
 * a spanning binomial tree, largest branch first. It stands in for nodes that the cube lacks.
 * Returns the list's new end. */
static hc_message **branch(hc_engine *self, hc_request *send, hc_message **end, int32_t relay,
                           int32_t corner, int32_t dimensions)
{
    for (int32_t dimension = dimensions - 1; dimension >= 0; dimension--) {
        int32_t child = corner ^ 1 << dimension;
        if (child < self->options.nodes) {
            *end = hc_sending_address(self, send, relay, child);
            branch(self, send, &(*end)->first_relay, child, child, dimension);
            end = &(*end)->next_relay;
        } else if (child >> dimension << dimension < self->options.nodes) {
            end = branch(self, send, end, relay, child, dimension);
        }
    }
    return end;
}

/* The row or the column that a broadcast is spreading along. Its places count from the root's, and
 * go round where it wraps. */
typedef struct {
    hc_request *send;
    int32_t first_node;
    int32_t stride;
    int32_t length;
    int32_t root_place;
    bool is_row;
} line;

static hc_message **spread(hc_engine *self, hc_request *send, hc_message **end, int32_t root,
                           bool along_row);

static int32_t node_at(const line *along, int32_t place)
{
    return along->first_node +
           (along->root_place + place + along->length) % along->length * along->stride;
}

/* Lists at `end` the copies that the node at `place` sends to reach those from `low` to `high`. It
 * hands the other half to the nearest node there, again and again, so no two copies that are on
 * their way share a channel. Then a node of the root's row starts on its own column. */
static hc_message **halve(hc_engine *self, const line *along, hc_message **end, int32_t place,
                          int32_t low, int32_t high)
{
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        bool is_below = place <= middle;
        int32_t child = middle + is_below;
        *end = hc_sending_address(self, along->send, node_at(along, place), node_at(along, child));
        halve(self, along, &(*end)->first_relay, child, is_below ? child : low,
              is_below ? high : child);
        end = &(*end)->next_relay;
        low = is_below ? low : middle + 1;
        high = is_below ? middle : high;
    }
    return along->is_row ? spread(self, along->send, end, node_at(along, place), false) : end;
}

static hc_message **spread(hc_engine *self, hc_request *send, hc_message **end, int32_t root,
                           bool along_row)
{
    hc_shape shape = hc_shape_filled(self->options.nodes, self->topology.shape.columns);
    int32_t column = root % shape.columns;
    line along = along_row
                     ? (line){send, root - column, 1, shape.columns, column, true}
                     : (line){send, column, shape.columns, shape.rows, root / shape.columns, false};
    bool wraps =
        self->topology.wiring->is_past_wrap &&
        along.length == (along_row ? self->topology.shape.columns : self->topology.shape.rows);
    int32_t behind = wraps ? (along.length - 1) / 2 : along.root_place;
    return halve(self, &along, end, 0, -behind, along.length - 1 - behind);
}

HC_APART hc_message *hc_broadcast_plan(hc_engine *self, hc_request *send)
{
    int32_t root = send->record.node;
    hc_message *first = NULL;
    hc_message **end = &first;
    if (root == HC_HOST) {
        first = hc_sending_address(self, send, root, 0);
        end = &first->first_relay;
        root = 0;
    }
    if (self->topology.kind == HC_HYPERCUBE) {
        branch(self, send, end, root, root, HC_MAX_DIMENSION);
    } else {
        spread(self, send, end, root, true);
    }
    return first;
}
