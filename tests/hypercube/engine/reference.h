/* A naive model of the iPSC/860's messages, on any topology, which shares no code with the engine.
 *
 * It knows all the traffic in advance, and finds each next step by looking at everything. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tests/hypercube/engine/routes.h"

enum {
    REFERENCE_MOST_CALLS = 256,
    REFERENCE_NEVER = -1
};

/* An isend or an irecv. A node's calls are listed in order of time, which is in picoseconds. */
typedef struct {
    bool sends;
    int32_t node;
    int64_t time;
    int32_t type; /* or a selector */
    int32_t to;
    int32_t bytes;
} reference_call;

typedef struct {
    int64_t done;  /* or REFERENCE_NEVER */
    int32_t match; /* of a receive that is done: the index of the send */
} reference_result;

typedef struct {
    bool buffers; /* without them, a long message waits at its sender until a receive is posted */
    int64_t hold; /* how long a request's or a grant's circuit stands; with 0 they have none */
    routes_machine machine;
    bool stores; /* and forwards, in place of circuits */
} reference_rules;

void reference_play(const reference_call *calls, size_t count, reference_rules rules,
                    reference_result *results);

#endif
