/* How long an armed node is safe from its handlers, which NX calls traps.
 *
 * The horizon is cut short by every event on the agenda, and by each of the node's own requests.
 * A trap can come only of a transfer that runs a handler and has begun, of a message on its way
 * whose type may be armed, or of a send that has yet to be made. While there is neither of the
 * first two, the node need not yield until the third could arrive.
 *
 * Types are told apart only by class, and a class stays armed. A count that an ended program has
 * left behind stays too. Each errs towards the ordinary horizon. */
#include "hypercube/engine/state.h"

void hc_traps_arm(hc_engine *self, const hc_record *request)
{
    hc_node_slot *node = &self->nodes[request->node];
    node->traps_begun++;
    if (request->kind == HC_POST) {
        node->armed_classes |=
            request->type < 0 ? (1U << HC_TYPE_CLASSES) - 1 : 1U << hc_class_of(request->type);
    }
}

static bool is_trap_near(const hc_engine *self, const hc_node_slot *node)
{
    bool is_near = node->traps_begun || self->options.disturbance.faults.event_count;
    for (uint32_t left = node->armed_classes; left && !is_near; left &= left - 1) {
        int class = __builtin_ctz(left);
        is_near = node->inbound[class] || self->broadcasts[class];
    }
    return is_near;
}

hc_time hc_traps_horizon(const hc_engine *self, const hc_node_slot *node, hc_time horizon)
{
    if (!node->armed_classes || is_trap_near(self, node)) {
        return horizon;
    }
    return hc_later(horizon, hc_earlier(horizon, self->earliest_running) + self->quickest_message);
}
