/* Circuit switching. A probe claims each step of the route in turn, and keeps what it has while it
 * waits. Then the circuit stands, the data flows, and all is released at once.
 *
 * Probes cannot deadlock, since all claim their channels in one order. */
#include "hypercube/model/switching.h"

static void stand(hc_network *self, hc_circuit *circuit, hc_time now)
{
    circuit->established = now;
    circuit->hold = circuit->setup + circuit->flow;
    hc_switching_schedule(self, circuit, hc_switching_on_finish, true, now + circuit->hold);
}

bool hc_circuit_take_whole(hc_network *self, hc_circuit *circuit, hc_time now)
{
    const hc_topology *topology = &self->topology;
    uint32_t apart = (uint32_t)(circuit->from ^ circuit->to);
    if (!apart || apart & (apart - 1) || (circuit->from | circuit->to) >= topology->routers) {
        return false;
    }
    hc_step last = {circuit->to, HC_PORT_IN};
    hc_resource *out = &self->resources[hc_step_index(topology, hc_route_first(circuit->from))];
    hc_resource *channel = out - HC_PORT_OUT + __builtin_ctz(apart);
    hc_resource *in = &self->resources[hc_step_index(topology, last)];
    if (out->next_held || channel->next_held || in->next_held) {
        return false;
    }
    out->next_held = channel;
    channel->next_held = in;
    in->next_held = out;
    circuit->last_held = in;
    circuit->claiming = last;
    stand(self, circuit, now);
    return true;
}

void hc_circuit_go_on(hc_network *self, hc_circuit *circuit, hc_time now)
{
    hc_step step = circuit->claiming;
    if (step.channel == HC_PORT_IN) {
        stand(self, circuit, now);
        return;
    }
    const hc_topology *topology = &self->topology;
    hc_step next = topology->wiring->next_in_order
                       ? topology->wiring->next_in_order(topology, step, circuit->from, circuit->to)
                       : hc_route_next(topology, step, circuit->to);
    hc_switching_advance(self, circuit, next, now);
}
