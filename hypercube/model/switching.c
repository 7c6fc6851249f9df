#include "hypercube/model/switching.h"

#include "hypercube/support/hints.h"

enum {
    SECOND_LANE = HC_NORTH + 1 /* added to a channel's number */
};

static hc_resource *wanted_by(hc_network *self, const hc_circuit *circuit)
{
    const hc_topology *topology = &self->topology;
    hc_step step = circuit->claiming;
    if (self->has_lanes && step.channel < HC_PORT_OUT &&
        topology->wiring->is_past_wrap(topology, hc_router_of(topology, circuit->from), step)) {
        step.channel += SECOND_LANE;
    }
    return &self->resources[hc_step_index(topology, step)];
}

static void hold(hc_circuit *circuit, hc_resource *resource)
{
    hc_resource *last = circuit->last_held;
    resource->next_held = last ? last->next_held : resource;
    if (last) {
        last->next_held = resource;
    }
    circuit->last_held = resource;
}

HC_APART void hc_switching_claim(hc_network *self, hc_circuit *circuit, hc_time now)
{
    hc_resource *wanted = wanted_by(self, circuit);
    if (!wanted->next_held) {
        if (hc_switching_contends(self, circuit->claiming)) {
            hold(circuit, wanted);
        }
        self->go_on(self, circuit, now);
        return;
    }
    hc_circuit *last = wanted->last_waiting;
    circuit->next_waiting = last ? last->next_waiting : circuit;
    if (last) {
        last->next_waiting = circuit;
    }
    wanted->last_waiting = circuit;
    circuit->waiting_since = now;
}

void hc_switching_on_claim(void *owner, hc_event *event, hc_time now)
{
    hc_switching_claim(owner, HC_OWNER(event, hc_circuit, event), now);
}

void hc_switching_advance(hc_network *self, hc_circuit *circuit, hc_step next, hc_time now)
{
    bool is_hop = circuit->claiming.channel != HC_PORT_OUT && next.channel != HC_PORT_IN;
    circuit->claiming = next;
    if (is_hop) {
        hc_switching_schedule(self, circuit, hc_switching_on_claim, false, now + circuit->hop);
    } else {
        hc_switching_claim(self, circuit, now);
    }
}

HC_APART static void hand_over(hc_network *self, hc_resource *freed, hc_time now)
{
    hc_circuit *last = freed->last_waiting;
    hc_circuit *first = last->next_waiting;
    last->next_waiting = first->next_waiting;
    if (first == last) {
        freed->last_waiting = NULL;
    }
    hold(first, freed);
    self->client.waited(self->client.context, first, now);
    self->go_on(self, first, now);
}

void hc_switching_release(hc_network *self, hc_circuit *circuit, hc_time now)
{
    hc_resource *last = circuit->last_held;
    circuit->last_held = NULL;
    for (hc_resource *next = last ? last->next_held : NULL, *freed = NULL; freed != last;) {
        freed = next;
        next = freed->next_held;
        freed->next_held = NULL;
        if (freed->last_waiting) {
            hand_over(self, freed, now);
        }
    }
}

HC_FLAT void hc_switching_on_finish(void *owner, hc_event *event, hc_time now)
{
    hc_network *self = owner;
    hc_circuit *circuit = HC_OWNER(event, hc_circuit, event);
    hc_switching_release(self, circuit, now);
    self->client.left(self->client.context, circuit, now);
    self->client.released(self->client.context, circuit, 0, now);
}
