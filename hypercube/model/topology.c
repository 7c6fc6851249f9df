#include "hypercube/model/topology.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char HOST[] = {'h', 'o', 's', 't'};

static const hc_wiring *const WIRINGS[] = {[HC_HYPERCUBE] = &hc_hypercube,
                                           [HC_MESH] = &hc_mesh,
                                           [HC_TORUS] = &hc_torus,
                                           [HC_RING] = &hc_ring};

bool hc_shape_check(hc_topology_kind kind, hc_shape shape, int32_t nodes, hc_error *error)
{
    int64_t routers = (int64_t)shape.rows * shape.columns;
    if (!shape.rows && !shape.columns) {
        return true;
    }
    if (kind == HC_HYPERCUBE) {
        return hc_error_set(error, "a hypercube has no rows and columns; choose a mesh, as with "
                                   "-m delta or --set topology=mesh");
    }
    if (shape.rows < 1 || shape.columns < 1 || routers > HC_MAX_NODES) {
        return hc_error_set(error, "%dx%d is outside 1 to %d nodes", shape.rows, shape.columns,
                            HC_MAX_NODES);
    }
    if (kind == HC_RING && shape.rows > 1) {
        return hc_error_set(error, "a ring has one row; write 1x%d, or use --set topology=torus",
                            (int)routers);
    }
    return nodes <= routers || hc_error_set(error, "%d nodes do not fit %dx%d, which holds %d",
                                            nodes, shape.rows, shape.columns, (int)routers);
}

hc_shape hc_shape_wished(hc_topology_kind kind, int32_t nodes, int32_t columns, hc_shape otherwise)
{
    hc_shape shape = {columns > 0 ? nodes / columns : 0, columns};
    return shape.rows && hc_shape_check(kind, shape, nodes, &(hc_error){0}) ? shape : otherwise;
}

hc_topology hc_topology_of(hc_topology_kind kind, hc_shape shape, int32_t nodes)
{
    hc_topology self = {.kind = kind, .wiring = WIRINGS[kind], .routers = HC_MAX_NODES};
    if (self.wiring->usual_shape) {
        self.shape = shape.rows ? shape : self.wiring->usual_shape(nodes);
        self.routers = self.shape.rows * self.shape.columns;
    }
    return self;
}

bool hc_route_takes(const hc_topology *self, int32_t from, int32_t to, hc_step wanted)
{
    for (hc_step step = hc_route_first(from);; step = hc_route_next(self, step, to)) {
        bool found = step.router == wanted.router && step.channel == wanted.channel;
        if (found || step.channel == HC_PORT_IN) {
            return found;
        }
    }
}

/* A trace writes millions of these, for which sprintf is too slow. */
static char *write_address(char *at, int32_t address)
{
    if (address == HC_HOST) {
        return (char *)memcpy(at, HOST, sizeof HOST) + sizeof HOST;
    }
    char *end = at + 1 + (address > 9) + (address > 99) + (address > 999);
    for (char *digit = end; digit > at; address /= 10) {
        *--digit = (char)('0' + address % 10);
    }
    return end;
}

static char *write_onward(char *at, int32_t address)
{
    *at = '>';
    return write_address(at + 1, address);
}

char *hc_route_write(const hc_topology *self, char *at, int32_t from, int32_t to)
{
    at = write_address(at, from);
    int32_t last = from;
    for (hc_step step = hc_route_first(from); from != to && step.channel != HC_PORT_IN;) {
        step = hc_route_next(self, step, to);
        int32_t router = hc_router_of(self, step.router);
        at = router == last ? at : write_onward(at, router);
        last = router;
    }
    return last == to ? at : write_onward(at, to);
}

char *hc_step_write(const hc_topology *self, char *at, hc_step step)
{
    if (step.channel == HC_PORT_IN) {
        return write_onward(at, step.router);
    }
    at = write_address(at, step.router);
    if (step.channel == HC_PORT_OUT) {
        *at = '>';
        return at + 1;
    }
    return write_onward(at, hc_neighbour(self, step.router, step.channel));
}

int32_t hc_address_read(const char *text)
{
    if (strncmp(text, HOST, sizeof HOST) == 0) {
        return HC_HOST;
    }
    long number = isdigit((unsigned char)*text) ? strtol(text, NULL, 10) : HC_HOST;
    return number < HC_HOST ? (int32_t)number : -1;
}

bool hc_step_read(const hc_topology *self, const char *text, hc_step *step)
{
    const char *arrow = strchr(text, '>');
    int32_t from = hc_address_read(text);
    int32_t to = arrow ? hc_address_read(arrow + 1) : -1;
    if (from < 0 || to < 0) {
        *step = from < 0 ? (hc_step){to, HC_PORT_IN} : hc_route_first(from);
        return step->router >= 0;
    }
    *step = hc_route_next(self, hc_route_first(from), to);
    return step->channel != HC_PORT_IN && hc_neighbour(self, step->router, step->channel) == to;
}
