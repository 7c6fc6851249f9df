/* A trace of nxrun's, in memory. Times are nanoseconds. docs/tracing.md describes the file. */
#ifndef LAB_TRACE_H
#define LAB_TRACE_H

#include <stdio.h>

#include "hypercube/model/network.h"
#include "hypercube/support/error.h"

#define LAB_MAX_TRACE_BYTES ((int64_t)4 << 30)

/* page/data.js lists these in the same order. */
typedef enum {
    LAB_COMPUTING,
    LAB_HANDLING,
    LAB_SENDING,
    LAB_RECEIVING,
    LAB_IN_SYSTEM,
    LAB_POLLING,
    LAB_WAITING,
    LAB_IDLE, /* with no program */
    /* What a message can be doing. */
    LAB_IN_CIRCUIT,
    LAB_IN_FLIGHT, /* a handshake, hops and latency */
    LAB_BLOCKED,   /* by a channel or port that is taken */
    LAB_ACTIVITIES
} lab_activity;

/* A channel or port is numbered LAB_CHANNELS_EACH * router + which, as hc_circuit's `claiming`. */
enum {
    LAB_CHANNELS_EACH = HC_PORT_IN + 1,
    LAB_CHANNELS = LAB_CHANNELS_EACH * (HC_HOST + 1)
};

/* Two calls that every trace has. */
enum {
    LAB_NO_CALL,
    LAB_PROGRAM_END
};

/* Between one span and the next, the node computes. */
typedef struct {
    int64_t begin;
    int64_t end;
    uint32_t call;
    lab_activity activity;
} lab_span;

/* In order, from time 0 to the run's end. */
typedef struct {
    lab_span *spans;
    size_t count;
} lab_lane;

typedef struct {
    int64_t begin;
    int64_t end;
    int32_t channel;
} lab_channel_wait;

typedef struct {
    int64_t sent;
    int64_t granted; /* if it had to wait for a receive or for room; else 0 */
    int64_t established;
    int64_t released;
    int64_t arrived; /* or the trace's end */
    int32_t from;
    int32_t relay; /* where its circuit starts, which for a broadcast may not be `from` */
    int32_t to;
    int32_t type;
    int32_t bytes;
    uint32_t call;
    uint32_t first_wait;
    uint32_t wait_count;
    bool delivered;
} lab_message;

typedef struct {
    char *machine;
    char *profile;
    char *command;
    char *outcome;
    char *seed;
    int32_t model_revision;
    int32_t status;
    int32_t nodes;
    bool has_host;
    int64_t end;
    int64_t dropped;
    char **calls; /* such as "csend at solve.f:88" */
    size_t call_count;
    lab_message *messages; /* in order of arrival */
    size_t message_count;
    lab_channel_wait *waits;
    size_t wait_count;
    lab_lane lanes[HC_HOST + 1];
} lab_trace;

/* `name` is for errors. Null on failure. */
lab_trace *lab_trace_read(FILE *stream, const char *name, hc_error *error);

/* Tolerates null. */
void lab_trace_destroy(lab_trace *self);

/* How many of the spans begin before `time`. */
size_t lab_lane_find(const lab_lane *self, int64_t time);

/* The nodes, and then the host if there is one. */
static inline int32_t lab_trace_rows(const lab_trace *self)
{
    return self->nodes + self->has_host;
}

static inline int32_t lab_trace_address(const lab_trace *self, int32_t row)
{
    return row < self->nodes ? row : HC_HOST;
}

#endif
