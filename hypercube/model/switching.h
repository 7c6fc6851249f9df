/* What the kinds of switching share. Private to this folder.
 *
 * A trip holds channels and ports, one trip to each, and the others queue. It always begins with
 * its sender's port. What it claims next, and when it lets go, is for each kind to say:
 *
 *   circuit.c            the whole route, and then the data flows
 *   wormhole.c           the same, but set up beforehand; or nothing, where links are shared
 *   store_and_forward.c  a channel at a time */
#ifndef HC_SWITCHING_H
#define HC_SWITCHING_H

#include "hypercube/model/flows.h"
#include "hypercube/model/trip.h"
#include "hypercube/support/queues.h"

typedef struct hc_resource {
    struct hc_resource *next_held; /* by the same trip; null while it is free */
    hc_circuit *last_waiting;      /* of a ring, in order of arrival */
} hc_resource;

/* The trip has just got `circuit->claiming`. */
typedef void hc_switching(hc_network *self, hc_circuit *circuit, hc_time now);
hc_switching hc_circuit_go_on, hc_wormhole_go_on, hc_store_and_forward_go_on;

/* On a plain cube, a trip between neighbours that meets no other takes its three steps at once.
 * False, with nothing done, for any other trip. */
bool hc_circuit_take_whole(hc_network *self, hc_circuit *circuit, hc_time now);

struct hc_network {
    const hc_machine *machine;
    hc_topology topology;
    hc_agenda *agenda;
    hc_network_client client;
    hc_switching *go_on;
    bool has_lanes;     /* a channel is two resources, of which one is for routes past the wrap */
    bool is_plain_cube; /* circuits on a hypercube, which contend at every step */
    hc_flows *flows;    /* null until a link is shared */
    hc_resource resources[];
};

/* Has `happen` called at `time`. Only an event that `is_seen` may tell the client of anything but
 * waiting. */
static inline void hc_switching_schedule(hc_network *self, hc_circuit *circuit,
                                         hc_happening *happen, bool is_seen, hc_time time)
{
    hc_event_init(&circuit->event, happen, self, HC_GATE_LOOKAHEAD,
                  is_seen ? circuit->from : HC_NOBODY, is_seen ? circuit->to : HC_NOBODY);
    hc_agenda_add(self->agenda, &circuit->event, time, circuit->order);
}

/* Whether trips get in each other's way at `step`. */
static inline bool hc_switching_contends(const hc_network *self, hc_step step)
{
    if (step.channel < HC_PORT_OUT) {
        return self->machine->channel_contention;
    }
    return !self->machine->all_ports || step.router == HC_HOST;
}

/* Claims `circuit->claiming`, and goes on once it has that. The second is the same as an event. */
void hc_switching_claim(hc_network *self, hc_circuit *circuit, hc_time now);
void hc_switching_on_claim(void *owner, hc_event *event, hc_time now);

/* Moves a probe or a header on to `next`, which between two channels takes a hop's time. */
void hc_switching_advance(hc_network *self, hc_circuit *circuit, hc_step next, hc_time now);

/* Lets go of all that the trip holds, oldest first. */
void hc_switching_release(hc_network *self, hc_circuit *circuit, hc_time now);

/* The event that ends a trip which has held its whole route. */
void hc_switching_on_finish(void *owner, hc_event *event, hc_time now);

#endif
