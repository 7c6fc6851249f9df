/* The channels and ports of one machine, and who holds them.
 *
 * A probe sets up a circuit: it claims each step of its route in turn, and keeps what it has
 * while it waits. */
#ifndef HC_NETWORK_H
#define HC_NETWORK_H

#include "hypercube/model/agenda.h"
#include "hypercube/model/topology.h"

typedef struct hc_circuit {
    hc_event event;
    /* Set by the caller. */
    int32_t from;
    int32_t to;
    uint64_t order;
    hc_time hop;  /* the probe's advance to each channel after the first */
    hc_time hold; /* how long the circuit stands */
    /* Kept by the network. */
    hc_step claiming; /* the channel or port that it needs next */
    hc_time waiting_since;
    hc_time established;
    struct hc_circuit *next_waiting;
} hc_circuit;

typedef struct {
    void *context;
    /* The circuit has stood for its time, and belongs to the caller again. */
    void (*released)(void *context, hc_circuit *circuit, hc_time now);
    /* It has just got `circuit->claiming`, after waiting for it. */
    void (*waited)(void *context, hc_circuit *circuit, hc_time now);
} hc_network_client;

typedef struct hc_network hc_network;

/* `machine` and `agenda` must outlive the network. */
hc_network *hc_network_create(const hc_machine *machine, hc_topology topology, hc_agenda *agenda,
                              hc_network_client client);
void hc_network_destroy(hc_network *self);

const hc_topology *hc_network_topology(const hc_network *self);

/* Starts the probe of `circuit`, which stays in place until it is released. */
void hc_network_open(hc_network *self, hc_circuit *circuit, hc_time now);

#endif
