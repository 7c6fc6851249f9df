/* How routers are joined: their neighbours, the route between two, and the channels' names.
 *
 * A route is a run of steps: the sender's port out, the channels, and the receiver's port in.
 * The host has ports of its own on the router of node 0. docs/networks.md describes each kind. */
#ifndef HC_TOPOLOGY_H
#define HC_TOPOLOGY_H

#include <stddef.h>

#include "hypercube/model/machine.h"
#include "hypercube/model/shape.h"
#include "hypercube/support/error.h"

/* A router's channels are numbered from 0, and its ports come after them. */
enum {
    HC_PORT_OUT = HC_MAX_DIMENSION,
    HC_PORT_IN
};

/* The channels of a router in a mesh, a torus or a ring. */
enum {
    HC_EAST, /* to the next column */
    HC_WEST,
    HC_SOUTH, /* to the next row */
    HC_NORTH
};

typedef struct {
    int32_t router; /* for a port, the address of its node or of the host */
    int32_t channel;
} hc_step;

typedef struct hc_topology hc_topology;

/* Each takes routers, not addresses. */
typedef struct {
    /* The router at the far end of a channel, or -1 if there is no such channel. */
    int32_t (*neighbour)(const hc_topology *self, int32_t router, int32_t channel);
    /* The channel by which a message leaves `router` for another. */
    int32_t (*way_out)(const hc_topology *self, int32_t router, int32_t destination);
    int32_t (*hops)(const hc_topology *self, int32_t router, int32_t destination);
    /* What a run has unless it asks for another. Null for a kind that has no shape. */
    hc_shape (*usual_shape)(int32_t nodes);
    int32_t channels_per_dimension;

    /* Routes that wrap round could wait for each other in a circle, so each kind of switching
     * needs one of these. They are null where no route wraps.
     * Whether a route from `source` takes `step` after the wrap of that row or column. */
    bool (*is_past_wrap)(const hc_topology *self, int32_t source, hc_step step);
    /* As hc_route_next, but in one order that all routes share. */
    hc_step (*next_in_order)(const hc_topology *self, hc_step step, int32_t from, int32_t to);
} hc_wiring;

extern const hc_wiring hc_hypercube, hc_mesh, hc_torus, hc_ring;

struct hc_topology {
    hc_topology_kind kind;
    const hc_wiring *wiring;
    hc_shape shape;
    int32_t routers;
};

/* Whether `nodes` can be given `shape`. One of 0 by 0 stands for the usual shape, and fits. */
bool hc_shape_check(hc_topology_kind kind, hc_shape shape, int32_t nodes, hc_error *error);

/* `nodes` in rows of `columns`, as a program asks for them. Where they cannot be so, as on a cube,
 * or `columns` is 0, the shape is `otherwise`. */
hc_shape hc_shape_wished(hc_topology_kind kind, int32_t nodes, int32_t columns, hc_shape otherwise);

/* `shape` has passed hc_shape_check. */
hc_topology hc_topology_of(hc_topology_kind kind, hc_shape shape, int32_t nodes);

static inline int32_t hc_router_of(const hc_topology *self, int32_t address)
{
    return address < self->routers ? address : 0;
}

/* For tables with an item for each channel and port. */
static inline size_t hc_step_count(const hc_topology *self)
{
    return (size_t)(self->routers + 1) * (HC_PORT_IN + 1);
}

static inline int32_t hc_step_index(const hc_topology *self, hc_step step)
{
    return (step.router < self->routers ? step.router : self->routers) * (HC_PORT_IN + 1) +
           step.channel;
}

static inline int32_t hc_neighbour(const hc_topology *self, int32_t router, int32_t channel)
{
    return self->wiring->neighbour(self, router, channel);
}

static inline int32_t hc_dimension_of(const hc_topology *self, int32_t channel)
{
    return channel / self->wiring->channels_per_dimension;
}

/* The channels between two addresses. */
static inline int32_t hc_route_hops(const hc_topology *self, int32_t from, int32_t to)
{
    return self->wiring->hops(self, hc_router_of(self, from), hc_router_of(self, to));
}

/* What `hop` for each channel after the first comes to, held to the limit. */
static inline hc_time hc_route_delay(const hc_topology *self, int32_t from, int32_t to, hc_time hop)
{
    return hc_earlier(hc_later(0, hc_route_hops(self, from, to) - 1) * hop, HC_TIME_LIMIT);
}

static inline hc_step hc_route_first(int32_t from)
{
    return (hc_step){from, HC_PORT_OUT};
}

/* The step after any but the last, which is the one whose channel is HC_PORT_IN. */
static inline hc_step hc_route_next(const hc_topology *self, hc_step step, int32_t to)
{
    int32_t router = step.channel == HC_PORT_OUT ? hc_router_of(self, step.router)
                                                 : hc_neighbour(self, step.router, step.channel);
    int32_t last = hc_router_of(self, to);
    return router == last ? (hc_step){to, HC_PORT_IN}
                          : (hc_step){router, self->wiring->way_out(self, router, last)};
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
