/* The channels and ports of one machine, and what crosses them.
 *
 * How a trip takes its route is the machine's kind of switching: see switching.h. */
#ifndef HC_NETWORK_H
#define HC_NETWORK_H

#include "hypercube/model/agenda.h"
#include "hypercube/model/topology.h"

/* One trip, named for what it is on the iPSC. */
typedef struct hc_circuit {
    hc_event event;
    /* Set by the caller. */
    int32_t from;
    int32_t to;
    int32_t bytes;
    uint64_t order;
    hc_time setup; /* spent once, before any byte flows */
    hc_time hop;   /* for each channel after the first */
    hc_time beta;  /* of the slowest part of the route */
    /* Kept by the network. */
    hc_step claiming; /* the channel or port that it needs next */
    hc_time waiting_since;
    hc_time established; /* when it had the last of its route, and had done all its waiting */
    hc_time hold;        /* from then until its release */
    hc_time flow;        /* the time over which its bytes come in */
    struct hc_circuit *next_waiting;
    struct hc_resource *last_held; /* of a ring, in the order of their claiming */
} hc_circuit;

typedef struct {
    void *context;
    /* Its last byte has left the sender. */
    void (*left)(void *context, hc_circuit *circuit, hc_time now);
    /* It belongs to the caller again. Its last byte comes in after `lag`. */
    void (*released)(void *context, hc_circuit *circuit, hc_time lag, hc_time now);
    /* It has waited for `circuit->claiming` until `end`. The time that it loses by sharing a link
     * is told afterwards, as one wait before it was established. */
    void (*waited)(void *context, hc_circuit *circuit, hc_time end);
} hc_network_client;

typedef struct hc_network hc_network;

/* `machine` and `agenda` must outlive the network. */
hc_network *hc_network_create(const hc_machine *machine, hc_topology topology, hc_agenda *agenda,
                              hc_network_client client);
void hc_network_destroy(hc_network *self);

const hc_topology *hc_network_topology(const hc_network *self);

/* Starts `circuit`, which stays in place until it is released. */
void hc_network_open(hc_network *self, hc_circuit *circuit, hc_time now);

#endif
