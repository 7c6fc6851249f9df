#include "hypercube/model/network.h"

#include <stdlib.h>

#include "hypercube/model/switching.h"
#include "hypercube/support/memory.h"

static hc_switching *const SWITCHINGS[] = {[HC_CIRCUIT] = hc_circuit_go_on,
                                           [HC_WORMHOLE] = hc_wormhole_go_on,
                                           [HC_STORE_AND_FORWARD] = hc_store_and_forward_go_on};

hc_network *hc_network_create(const hc_machine *machine, hc_topology topology, hc_agenda *agenda,
                              hc_network_client client)
{
    hc_network *self =
        hc_allocate(1, sizeof *self + hc_step_count(&topology) * sizeof *self->resources);
    self->machine = machine;
    self->topology = topology;
    self->agenda = agenda;
    self->client = client;
    self->go_on = SWITCHINGS[machine->switching];
    self->has_lanes = machine->switching == HC_WORMHOLE && topology.wiring->is_past_wrap;
    self->is_plain_cube = machine->switching == HC_CIRCUIT && topology.kind == HC_HYPERCUBE &&
                          machine->channel_contention && !machine->all_ports;
    return self;
}

void hc_network_destroy(hc_network *self)
{
    if (self) {
        hc_flows_destroy(self->flows);
        free(self);
    }
}

const hc_topology *hc_network_topology(const hc_network *self)
{
    return &self->topology;
}

void hc_network_open(hc_network *self, hc_circuit *circuit, hc_time now)
{
    circuit->flow = circuit->bytes * circuit->beta;
    if (self->is_plain_cube && hc_circuit_take_whole(self, circuit, now)) {
        return;
    }
    circuit->claiming = hc_route_first(circuit->from);
    circuit->last_held = NULL;
    hc_switching_claim(self, circuit, now);
}
