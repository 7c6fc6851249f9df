#include "hypercube/model/network.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/queues.h"

typedef struct {
    bool held;
    hc_circuit *last_waiting; /* of a ring, in order of arrival */
} resource;

struct hc_network {
    const hc_machine *machine;
    hc_topology topology;
    hc_agenda *agenda;
    hc_network_client client;
    resource resources[HC_HOST + 1][HC_PORT_IN + 1];
};

static void probe(hc_network *self, hc_circuit *circuit, hc_time now);

hc_network *hc_network_create(const hc_machine *machine, hc_topology topology, hc_agenda *agenda,
                              hc_network_client client)
{
    hc_network *self = hc_allocate(1, sizeof *self);
    self->machine = machine;
    self->topology = topology;
    self->agenda = agenda;
    self->client = client;
    return self;
}

void hc_network_destroy(hc_network *self)
{
    free(self);
}

const hc_topology *hc_network_topology(const hc_network *self)
{
    return &self->topology;
}

static bool is_shared(const hc_network *self, hc_step step)
{
    if (step.channel < HC_PORT_OUT) {
        return self->machine->channel_contention;
    }
    return !self->machine->all_ports || step.router == HC_HOST;
}

/* False if the circuit has to wait. */
static bool claim(hc_network *self, hc_circuit *circuit, hc_time now)
{
    resource *wanted = &self->resources[circuit->claiming.router][circuit->claiming.channel];
    if (!wanted->held) {
        wanted->held = is_shared(self, circuit->claiming);
        return true;
    }
    hc_circuit *last = wanted->last_waiting;
    circuit->next_waiting = last ? last->next_waiting : circuit;
    if (last) {
        last->next_waiting = circuit;
    }
    wanted->last_waiting = circuit;
    circuit->waiting_since = now;
    return false;
}

static void on_hop(void *owner, hc_event *event, hc_time now)
{
    probe(owner, HC_OWNER(event, hc_circuit, event), now);
}

static void on_finish(void *owner, hc_event *event, hc_time now);

/* Moves past what the circuit has just claimed. False if the next step is a later event. */
static bool move_on(hc_network *self, hc_circuit *circuit, hc_time now)
{
    if (circuit->claiming.channel == HC_PORT_IN) {
        circuit->established = now;
        circuit->event = (hc_event){.happen = on_finish,
                                    .owner = self,
                                    .touches = {(int16_t)circuit->from, (int16_t)circuit->to}};
        hc_agenda_add(self->agenda, &circuit->event, now + circuit->hold, circuit->order);
        return false;
    }
    bool crossed_channel = circuit->claiming.channel != HC_PORT_OUT;
    const hc_topology *topology = &self->topology;
    circuit->claiming = topology->wiring->next_in_order
                            ? topology->wiring->next_in_order(topology, circuit->claiming,
                                                              circuit->from, circuit->to)
                            : hc_route_next(topology, circuit->claiming, circuit->to);
    if (!crossed_channel || circuit->claiming.channel == HC_PORT_IN) {
        return true;
    }
    circuit->event = (hc_event){.happen = on_hop, .owner = self, .touches = {HC_NOBODY, HC_NOBODY}};
    hc_agenda_add(self->agenda, &circuit->event, now + circuit->hop, circuit->order);
    return false;
}

static void probe(hc_network *self, hc_circuit *circuit, hc_time now)
{
    while (claim(self, circuit, now) && move_on(self, circuit, now)) {
    }
}

static void hand_over(hc_network *self, resource *freed, hc_time now)
{
    hc_circuit *last = freed->last_waiting;
    hc_circuit *first = last->next_waiting;
    last->next_waiting = first->next_waiting;
    if (first == last) {
        freed->last_waiting = NULL;
    }
    self->client.waited(self->client.context, first, now);
    if (move_on(self, first, now)) {
        probe(self, first, now);
    }
}

static inline void release(hc_network *self, hc_step step, hc_time now)
{
    resource *freed = &self->resources[step.router][step.channel];
    if (freed->last_waiting) {
        hand_over(self, freed, now);
    } else {
        freed->held = false;
    }
}

static void on_finish(void *owner, hc_event *event, hc_time now)
{
    hc_network *self = owner;
    hc_circuit *circuit = HC_OWNER(event, hc_circuit, event);
    hc_step step = hc_route_first(circuit->from);
    release(self, step, now);
    while (step.channel != HC_PORT_IN) {
        step = hc_route_next(&self->topology, step, circuit->to);
        release(self, step, now);
    }
    self->client.released(self->client.context, circuit, now);
}

void hc_network_open(hc_network *self, hc_circuit *circuit, hc_time now)
{
    circuit->claiming = hc_route_first(circuit->from);
    probe(self, circuit, now);
}
