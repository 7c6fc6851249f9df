/* How routers are joined: their neighbours, the route between two, and the channels' names.
 *
 * A route is a run of steps: the sender's port out, the channels, and the receiver's port in.
 * The host has ports of its own on the router of node 0. */
#ifndef HC_TOPOLOGY_H
#define HC_TOPOLOGY_H

#include "hypercube/model/machine.h"

/* A router's channels are numbered from 0, and its ports come after them. */
enum {
    HC_PORT_OUT = HC_MAX_DIMENSION,
    HC_PORT_IN
};

typedef struct {
    int32_t router; /* for a port, the address of its node or of the host */
    int32_t channel;
} hc_step;

typedef struct {
    /* The router at the far end of a channel. */
    int32_t (*neighbour)(int32_t router, int32_t channel);
    /* The channel by which a message leaves `router` for another. Routes must not deadlock. */
    int32_t (*way_out)(int32_t router, int32_t destination);
} hc_topology;

extern const hc_topology hc_hypercube;

static inline const hc_topology *hc_machine_topology(const hc_machine *machine)
{
    (void)machine;
    return &hc_hypercube;
}

static inline hc_step hc_route_first(int32_t from)
{
    return (hc_step){from, HC_PORT_OUT};
}

/* The step after any but the last, which is the one whose channel is HC_PORT_IN. */
static inline hc_step hc_route_next(const hc_topology *self, hc_step step, int32_t to)
{
    int32_t router = step.channel == HC_PORT_OUT ? step.router % HC_HOST
                                                 : self->neighbour(step.router, step.channel);
    return router == to % HC_HOST ? (hc_step){to, HC_PORT_IN}
                                  : (hc_step){router, self->way_out(router, to % HC_HOST)};
}

bool hc_route_takes(const hc_topology *self, int32_t from, int32_t to, hc_step step);

/* These write no zero byte, and return where they stopped. A route is every router on the way, as
 * in "5>4>6". A channel is "4>6", a node's port out "4>", and its port in ">4". */
char *hc_route_write(const hc_topology *self, char *at, int32_t from, int32_t to);
char *hc_step_write(const hc_topology *self, char *at, hc_step step);

/* False if `text` names no channel or port. */
bool hc_step_read(const hc_topology *self, const char *text, hc_step *step);

/* The address that a route's or a channel's name begins with, or -1. */
int32_t hc_address_read(const char *text);

#endif
