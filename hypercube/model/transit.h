/* NX's protocols: how a message gets from one node to another.
 *
 * A short message, or one of a force type, makes one trip. A long one makes three: a request,
 * the receiver's grant, and the data. Whether to grant is the client's decision.
 *
 * Where requests and grants are circuits, each grant of an exchange needs the channel that the
 * other half's data will take. If the later one claims it while the earlier one stands, both halves
 * flow at once. If not, it queues behind the data, and they flow in turn. */
#ifndef HC_TRANSIT_H
#define HC_TRANSIT_H

#include "hypercube/model/network.h"

typedef enum {
    HC_TRIP_REQUEST,
    HC_TRIP_GRANT,
    HC_TRIP_DATA
} hc_trip;

/* What a route adds to any trip over it. */
typedef struct {
    hc_time latency;
    hc_time beta;
} hc_route_cost;

typedef struct {
    hc_circuit circuit;
    /* Set by the caller. */
    hc_network *network; /* from hc_transit_network */
    int32_t from;
    int32_t to;
    int32_t bytes;
    bool three_trips;
    uint64_t order;
    hc_time lateness; /* added to its first arrival */
    /* Kept by the transit. */
    hc_trip trip;
    hc_route_cost route;
    hc_time set_out; /* these two bound the data's crossing from the sender */
    hc_time left;
} hc_transfer;

typedef struct {
    void *context;
    /* The request has come. Nothing more happens until hc_transit_grant. */
    void (*requested)(void *context, hc_transfer *transfer, hc_time now);
    /* The data has left the sender. */
    void (*left)(void *context, hc_transfer *transfer, hc_time now);
    /* The data has come, and the transfer belongs to the caller again. */
    void (*arrived)(void *context, hc_transfer *transfer, hc_time now);
    /* As hc_network_client's. */
    void (*waited)(void *context, hc_transfer *transfer, hc_time now);
} hc_transit_client;

typedef struct hc_transit hc_transit;

/* `machine` and `agenda` must outlive the transit. */
hc_transit *hc_transit_create(const hc_machine *machine, hc_agenda *agenda,
                              hc_transit_client client);
void hc_transit_destroy(hc_transit *self);

/* The network of that topology, which lasts as long as the transit. A host can ask for another
 * shape while messages are on their way, and those go on through the one that they set out in. */
hc_network *hc_transit_network(hc_transit *self, hc_topology topology);

/* The sender's processor has done its share by `start`, which is `now` or later. */
void hc_transit_send(hc_transit *self, hc_transfer *transfer, hc_time start, hc_time now);

void hc_transit_grant(hc_transit *self, hc_transfer *transfer, hc_time now);

/* How many bytes of a transfer that arrived at `arrival` had come by `time`. */
int32_t hc_transit_bytes_by(const hc_transfer *transfer, hc_time arrival, hc_time time);

/* The least time in which anything that a node does can affect the network or another node. */
hc_time hc_transit_lookahead(const hc_transit *self);

#endif
