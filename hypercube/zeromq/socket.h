/* A wire that is a ZeroMQ socket: a ROUTER at the engine's end, and a DEALER at a board's. */
#ifndef HC_SOCKET_H
#define HC_SOCKET_H

#include <czmq.h>

#include "hypercube/wire/zeromq.h"

hc_wire *hc_socket_listen(hc_error *error);

/* A board's end, which is not yet connected. */
hc_wire *hc_socket_create(uint32_t board);

/* Returns `wire`, or destroys it and returns null. */
hc_wire *hc_socket_connect(hc_wire *wire, const char *endpoint, hc_error *error);

/* For setting options. */
zsock_t *hc_socket_of(hc_wire *wire);

#endif
