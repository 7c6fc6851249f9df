/* Wormhole routing. A message is set up in its sender's port, and its bytes then follow its header
 * closely, so channels are in use only while it moves or is blocked. There are two kinds of link.
 *
 * On the nCUBE/2, a worm has each channel to itself from its header to its tail, and a blocked
 * header keeps all behind it. Where routes wrap, a channel has two lanes, and a worm changes to the
 * second at the wrap, so that none can wait in a circle. Two lanes share one channel's rate.
 *
 * On the Delta and the Paragon, a link has a rate of its own, `link_beta`, above what a node can
 * feed it. A message is a train of short worms with gaps between, which other trains fill. Nothing
 * is held but the sender's port, and trains share each link and the receiver's port. */
#include "hypercube/model/switching.h"

static void on_tail_gone(void *owner, hc_event *event, hc_time now)
{
    hc_network *self = owner;
    hc_circuit *circuit = HC_OWNER(event, hc_circuit, event);
    hc_time lag = hc_route_delay(&self->topology, circuit->from, circuit->to, circuit->hop);
    hc_switching_release(self, circuit, now);
    self->client.left(self->client.context, circuit, now);
    self->client.released(self->client.context, circuit, lag, now);
}

static void finish_at(hc_network *self, hc_circuit *circuit, hc_time time)
{
    hc_switching_schedule(self, circuit,
                          self->machine->link_beta ? on_tail_gone : hc_switching_on_finish, true,
                          time);
}

static void on_flowed(void *context, void *owner, hc_step bottleneck, hc_time now)
{
    hc_network *self = context;
    hc_circuit *circuit = owner;
    circuit->flow = now - circuit->established;
    if (circuit->flow > circuit->hold) {
        circuit->claiming = bottleneck;
        circuit->waiting_since = circuit->established;
        circuit->established = now - circuit->hold;
        self->client.waited(self->client.context, circuit, circuit->established);
    }
    finish_at(self, circuit, now);
}

/* The time for a byte at a step whose rate messages share, or 0. */
static hc_time shared_beta(const hc_network *self, const hc_circuit *circuit, hc_step step)
{
    const hc_machine *machine = self->machine;
    if (!hc_switching_contends(self, step)) {
        return 0;
    }
    if (step.channel != HC_PORT_IN) {
        return hc_later(machine->link_beta ? machine->link_beta : machine->beta,
                        machine->dimension_beta[hc_dimension_of(&self->topology, step.channel)]);
    }
    if (step.router == HC_HOST) {
        return circuit->from == HC_HOST ? 0 : hc_later(machine->beta, machine->host_beta);
    }
    return machine->beta;
}

static void flow(hc_network *self, hc_circuit *circuit, hc_time now)
{
    const hc_topology *topology = &self->topology;
    circuit->established = now;
    circuit->hold = circuit->flow;
    if (!circuit->hold || !(self->machine->link_beta || self->has_lanes)) {
        finish_at(self, circuit, now + circuit->hold);
        return;
    }
    if (!self->flows) {
        self->flows = hc_flows_create(topology, hc_machine_beta(self->machine), self->agenda,
                                      (hc_flows_client){self, on_flowed});
    }
    hc_flow *added = hc_flows_prepare(self->flows, circuit, circuit->hold, circuit->beta,
                                      hc_route_hops(topology, circuit->from, circuit->to) + 1);
    for (hc_step step = hc_route_first(circuit->from); step.channel != HC_PORT_IN;) {
        step = hc_route_next(topology, step, circuit->to);
        hc_time beta = shared_beta(self, circuit, step);
        if (beta) {
            hc_flows_cross(self->flows, added, step, beta);
        }
    }
    hc_flows_start(self->flows, added, now);
}

static void on_set_up(void *owner, hc_event *event, hc_time now)
{
    flow(owner, HC_OWNER(event, hc_circuit, event), now);
}

void hc_wormhole_go_on(hc_network *self, hc_circuit *circuit, hc_time now)
{
    hc_step step = circuit->claiming;
    if (self->machine->link_beta) {
        hc_switching_schedule(self, circuit, on_set_up, false, now + circuit->setup);
    } else if (step.channel == HC_PORT_IN) {
        flow(self, circuit, now);
    } else if (step.channel == HC_PORT_OUT) {
        circuit->claiming = hc_route_next(&self->topology, step, circuit->to);
        hc_switching_schedule(self, circuit, hc_switching_on_claim, false, now + circuit->setup);
    } else {
        hc_switching_advance(self, circuit, hc_route_next(&self->topology, step, circuit->to), now);
    }
}
