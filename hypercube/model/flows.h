/* Messages that share the rates of links, as fluids.
 *
 * The shares are max-min fair, which is what taking turns at each link comes to: a link divides its
 * rate equally, and what one flow cannot use goes to the others. Rates change only when a flow
 * starts or ends, so a long message costs no more to simulate than a short one. */
#ifndef HC_FLOWS_H
#define HC_FLOWS_H

#include "hypercube/model/agenda.h"
#include "hypercube/model/topology.h"

typedef struct hc_flows hc_flows;
typedef struct hc_flow hc_flow;

typedef struct {
    void *context;
    /* A flow has ended, and is gone. If it was slowed, `bottleneck` is what last did that. This
     * comes of an event that touches nobody, and must not start another flow. */
    void (*ended)(void *context, void *owner, hc_step bottleneck, hc_time now);
} hc_flows_client;

/* No flow has a shorter time for a byte than `least_beta`. `topology` and `agenda` must outlive
 * the flows. */
hc_flows *hc_flows_create(const hc_topology *topology, hc_time least_beta, hc_agenda *agenda,
                          hc_flows_client client);

/* Tolerates null. */
void hc_flows_destroy(hc_flows *self);

/* A flow that would take `duration` alone, at `beta` for a byte. Name up to `most_links` that it
 * crosses, each always with the same `beta` of its own, and then start it. */
hc_flow *hc_flows_prepare(hc_flows *self, void *owner, hc_time duration, hc_time beta,
                          int32_t most_links);
void hc_flows_cross(hc_flows *self, hc_flow *flow, hc_step step, hc_time beta);
void hc_flows_start(hc_flows *self, hc_flow *flow, hc_time now);

#endif
