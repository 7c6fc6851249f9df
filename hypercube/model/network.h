/* The channels and ports of one machine, and what crosses them.
 *
 * How a trip takes its route is the machine's kind of switching: see switching.h. */
#ifndef HC_NETWORK_H
#define HC_NETWORK_H

#include "hypercube/model/trip.h"

/* `machine` and `agenda` must outlive the network. */
hc_network *hc_network_create(const hc_machine *machine, hc_topology topology, hc_agenda *agenda,
                              hc_network_client client);
void hc_network_destroy(hc_network *self);

const hc_topology *hc_network_topology(const hc_network *self);

/* Starts `circuit`, which stays in place until it is released. */
void hc_network_open(hc_network *self, hc_circuit *circuit, hc_time now);

#endif
