/* A naive model of wormhole routers, which moves every flit at every tick of a clock.
 *
 * It shares no code with the engine, and knows nothing of rates or fair shares. Each port and
 * channel serves in turn the messages that have a flit ready, and room for it beyond. */
#ifndef FLITS_H
#define FLITS_H

#include <stdint.h>

#include "tests/hypercube/engine/routes.h"

enum {
    FLITS_MOST_MESSAGES = 256
};

/* Times are in ticks. */
typedef struct {
    routes_machine machine;
    int setup;        /* in the sender's port, before the first flit */
    int port_ticks;   /* for a flit */
    int link_ticks;   /* the same */
    int header_ticks; /* from one channel to the next */
    int buffer_flits; /* for each message in each router */
    bool interleaves; /* otherwise a worm keeps each lane and port from its header to its tail */
} flits_rules;

/* A node's messages are listed in the order of their sending. */
typedef struct {
    int from;
    int to;
    int flits;
    int64_t sent;
    int64_t arrived; /* the result */
} flits_message;

/* False if they deadlock. */
bool flits_play(flits_message *messages, int count, flits_rules rules);

#endif
