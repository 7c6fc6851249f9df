/* Store and forward. The whole message crosses one channel, and waits at the next router for the
 * one after. The first crossing needs the sender's port too, and the last the receiver's.
 *
 * Routers never run out of room, and a message that waits for a channel holds no other, so there
 * is no deadlock. */
#include "hypercube/model/switching.h"

/* Whether the crossing that `circuit` has claimed starts at the sender's router. */
static bool is_first(const hc_network *self, const hc_circuit *circuit)
{
    const hc_topology *topology = &self->topology;
    hc_step step = circuit->claiming;
    return step.channel == HC_PORT_IN ? hc_route_hops(topology, circuit->from, circuit->to) <= 1
                                      : step.router == hc_router_of(topology, circuit->from);
}

static void on_crossed(void *owner, hc_event *event, hc_time now)
{
    hc_network *self = owner;
    hc_circuit *circuit = HC_OWNER(event, hc_circuit, event);
    hc_switching_release(self, circuit, now);
    if (is_first(self, circuit)) {
        self->client.left(self->client.context, circuit, now);
    }
    if (circuit->claiming.channel == HC_PORT_IN) {
        self->client.released(self->client.context, circuit, 0, now);
    } else {
        circuit->claiming = hc_route_next(&self->topology, circuit->claiming, circuit->to);
        hc_switching_claim(self, circuit, now);
    }
}

static void cross(hc_network *self, hc_circuit *circuit, hc_time now)
{
    bool first = is_first(self, circuit);
    bool last = circuit->claiming.channel == HC_PORT_IN;
    hc_time beta = circuit->beta;
    if (circuit->from != circuit->to &&
        ((first && circuit->from == HC_HOST) || (last && circuit->to == HC_HOST))) {
        beta = hc_later(beta, self->machine->host_beta);
    }
    circuit->flow = circuit->bytes * beta;
    circuit->established = now;
    circuit->hold = (first ? circuit->setup : circuit->hop) + circuit->flow;
    hc_switching_schedule(self, circuit, on_crossed, first || last, now + circuit->hold);
}

/* Each crossing goes at its own channel's rate. */
void hc_store_and_forward_go_on(hc_network *self, hc_circuit *circuit, hc_time now)
{
    hc_step step = circuit->claiming;
    if (step.channel == HC_PORT_IN) {
        cross(self, circuit, now);
        return;
    }
    if (step.channel != HC_PORT_OUT) {
        int32_t dimension = hc_dimension_of(&self->topology, step.channel);
        circuit->beta =
            hc_later(hc_machine_beta(self->machine), self->machine->dimension_beta[dimension]);
    }
    hc_step next = hc_route_next(&self->topology, step, circuit->to);
    if (step.channel == HC_PORT_OUT || next.channel == HC_PORT_IN) {
        hc_switching_advance(self, circuit, next, now);
    } else {
        cross(self, circuit, now);
    }
}
