#include "hypercube/model/transit.h"

#include <stdlib.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/queues.h"

struct hc_transit {
    const hc_machine *machine;
    hc_agenda *agenda;
    hc_network **networks;
    size_t network_count;
    hc_transit_client client;
    hc_startup startup[2];  /* by three_trips */
    bool is_even;           /* no dimension is slower than another */
    hc_time handshake_hold; /* the last part of a request's or a grant's time */
};

static hc_route_cost cost_of_route(const hc_transit *self, const hc_transfer *transfer)
{
    const hc_machine *machine = self->machine;
    hc_route_cost result = {.beta = hc_machine_beta(machine)};
    const hc_topology *topology = hc_network_topology(transfer->network);
    for (hc_step step = hc_route_first(transfer->from);
         !self->is_even &&
         (step = hc_route_next(topology, step, transfer->to)).channel != HC_PORT_IN;) {
        int32_t dimension = hc_dimension_of(topology, step.channel);
        result.latency =
            hc_earlier(result.latency + machine->dimension_latency[dimension], HC_TIME_LIMIT);
        result.beta = hc_later(result.beta, machine->dimension_beta[dimension]);
    }
    if ((transfer->from == HC_HOST) != (transfer->to == HC_HOST)) {
        result.latency += machine->host_latency;
        result.beta = hc_later(result.beta, machine->host_beta);
    }
    return result;
}

static hc_transfer *transfer_of(hc_event *event)
{
    return HC_OWNER(event, hc_transfer, circuit.event);
}

static void schedule(hc_transit *self, hc_transfer *transfer, hc_happening *happen, int32_t touches,
                     hc_time time)
{
    hc_event_init(&transfer->circuit.event, happen, self, HC_GATE_LOOKAHEAD, touches, HC_NOBODY);
    hc_agenda_add(self->agenda, &transfer->circuit.event, time, transfer->order);
}

HC_FLAT static void on_open(void *owner, hc_event *event, hc_time now)
{
    hc_transit *self = owner;
    hc_transfer *transfer = transfer_of(event);
    const hc_startup *startup = &self->startup[transfer->three_trips];
    hc_circuit *circuit = &transfer->circuit;
    bool backward = transfer->trip == HC_TRIP_GRANT;
    circuit->from = backward ? transfer->to : transfer->from;
    circuit->to = backward ? transfer->from : transfer->to;
    circuit->order = transfer->order;
    circuit->hop = startup->handshake_hop;
    circuit->setup = self->handshake_hold;
    circuit->bytes = 0;
    circuit->beta = transfer->route.beta;
    if (transfer->trip == HC_TRIP_DATA) {
        circuit->hop = startup->hop;
        circuit->setup = startup->wire;
        circuit->bytes = transfer->bytes;
    }
    hc_network_open(transfer->network, circuit, now);
}

static void on_trip_end(void *owner, hc_event *event, hc_time now)
{
    hc_transit *self = owner;
    hc_transfer *transfer = transfer_of(event);
    switch (transfer->trip) {
    case HC_TRIP_REQUEST:
        self->client.requested(self->client.context, transfer, now);
        break;
    case HC_TRIP_GRANT:
        transfer->trip = HC_TRIP_DATA;
        on_open(self, event, now);
        break;
    case HC_TRIP_DATA:
        self->client.arrived(self->client.context, transfer, now);
        break;
    }
}

static void end_trip_at(hc_transit *self, hc_transfer *transfer, hc_time time)
{
    time += transfer->lateness;
    transfer->lateness = 0;
    schedule(self, transfer, on_trip_end,
             transfer->trip == HC_TRIP_GRANT ? HC_NOBODY : transfer->to, time);
}

static void on_left(void *context, hc_circuit *circuit, hc_time now)
{
    hc_transit *self = context;
    hc_transfer *transfer = HC_OWNER(circuit, hc_transfer, circuit);
    if (transfer->trip == HC_TRIP_DATA) {
        transfer->set_out = circuit->established;
        transfer->left = now;
        self->client.left(self->client.context, transfer, now);
    }
}

HC_FLAT static void on_released(void *context, hc_circuit *circuit, hc_time lag, hc_time now)
{
    hc_transit *self = context;
    hc_transfer *transfer = HC_OWNER(circuit, hc_transfer, circuit);
    hc_time latency = lag + transfer->route.latency;
    if (latency || transfer->lateness) {
        end_trip_at(self, transfer, now + latency);
    } else {
        on_trip_end(self, &circuit->event, now);
    }
}

static void on_waited(void *context, hc_circuit *circuit, hc_time now)
{
    hc_transit *self = context;
    self->client.waited(self->client.context, HC_OWNER(circuit, hc_transfer, circuit), now);
}

static void shake_hands(hc_transit *self, hc_transfer *transfer, hc_trip trip, hc_time now)
{
    const hc_startup *startup = &self->startup[true];
    transfer->trip = trip;
    if (self->machine->handshake_circuits) {
        schedule(self, transfer, on_open, HC_NOBODY,
                 now + startup->handshake - self->handshake_hold);
        return;
    }
    hc_time hops = hc_route_delay(hc_network_topology(transfer->network), transfer->from,
                                  transfer->to, startup->handshake_hop);
    end_trip_at(self, transfer, now + startup->handshake + hops + transfer->route.latency);
}

hc_transit *hc_transit_create(const hc_machine *machine, hc_agenda *agenda,
                              hc_transit_client client)
{
    hc_transit *self = hc_allocate(1, sizeof *self);
    *self = (hc_transit){
        .machine = machine,
        .agenda = agenda,
        .client = client,
        .startup = {hc_machine_startup(machine, false), hc_machine_startup(machine, true)}};
    self->is_even = true;
    for (int32_t i = 0; i < HC_MAX_DIMENSION; i++) {
        self->is_even &= !machine->dimension_latency[i] && !machine->dimension_beta[i];
    }
    if (machine->handshake_circuits) {
        self->handshake_hold = hc_earlier(machine->handshake_hold, self->startup[true].handshake);
    }
    return self;
}

void hc_transit_destroy(hc_transit *self)
{
    if (self) {
        for (size_t i = 0; i < self->network_count; i++) {
            hc_network_destroy(self->networks[i]);
        }
        free(self->networks);
        free(self);
    }
}

hc_network *hc_transit_network(hc_transit *self, hc_topology topology)
{
    for (size_t i = 0; i < self->network_count; i++) {
        hc_shape known = hc_network_topology(self->networks[i])->shape;
        if (known.rows == topology.shape.rows && known.columns == topology.shape.columns) {
            return self->networks[i];
        }
    }
    self->networks = hc_grow(self->networks, self->network_count, sizeof(hc_network *));
    return self->networks[self->network_count++] =
               hc_network_create(self->machine, topology, self->agenda,
                                 (hc_network_client){self, on_left, on_released, on_waited});
}

void hc_transit_send(hc_transit *self, hc_transfer *transfer, hc_time start, hc_time now)
{
    transfer->route = cost_of_route(self, transfer);
    if (transfer->three_trips) {
        shake_hands(self, transfer, HC_TRIP_REQUEST, start);
        return;
    }
    transfer->trip = HC_TRIP_DATA;
    if (start > now) {
        schedule(self, transfer, on_open, HC_NOBODY, start);
    } else {
        on_open(self, &transfer->circuit.event, now);
    }
}

void hc_transit_grant(hc_transit *self, hc_transfer *transfer, hc_time now)
{
    shake_hands(self, transfer, HC_TRIP_GRANT, now);
}

int32_t hc_transit_bytes_by(const hc_transfer *transfer, hc_time arrival, hc_time time)
{
    if (time >= arrival) {
        return transfer->bytes;
    }
    hc_time flow = transfer->circuit.flow;
    if (time <= arrival - flow) {
        return 0;
    }
    return (int32_t)hc_earlier(transfer->bytes,
                               (time - (arrival - flow)) / (flow / transfer->bytes));
}

/* A send costs the processor's share first. A posted receive can set off a grant at once. */
hc_time hc_transit_lookahead(const hc_transit *self)
{
    return hc_earlier(self->startup[true].send,
                      self->startup[true].handshake - self->handshake_hold);
}
