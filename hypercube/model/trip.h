/* One trip through the network, and what its sender is told of it. */
#ifndef HC_TRIP_H
#define HC_TRIP_H

#include "hypercube/model/agenda.h"
#include "hypercube/model/topology.h"

/* Whatever the switching, it is named for what it is on the iPSC. */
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

#endif
