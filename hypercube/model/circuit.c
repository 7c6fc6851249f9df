/* Circuit switching. A probe claims each step of the route in turn, and keeps what it has while it
 * waits. Then the circuit stands, the data flows, and all is released at once.
 *
 * Probes cannot deadlock, since all claim their channels in one order. */
#include "hypercube/model/switching.h"

void hc_circuit_go_on(hc_network *self, hc_circuit *circuit, hc_time now)
{
    hc_step step = circuit->claiming;
    if (step.channel == HC_PORT_IN) {
        circuit->established = now;
        circuit->hold = circuit->setup + circuit->flow;
        hc_switching_schedule(self, circuit, hc_switching_on_finish, true, now + circuit->hold);
        return;
    }
    const hc_topology *topology = &self->topology;
    hc_step next = topology->wiring->next_in_order
                       ? topology->wiring->next_in_order(topology, step, circuit->from, circuit->to)
                       : hc_route_next(topology, step, circuit->to);
    hc_switching_advance(self, circuit, next, now);
}
