/* A trace in memory: what each node did, and every message. Times are nanoseconds. */
#ifndef HC_TIMELINE_H
#define HC_TIMELINE_H

#include <stddef.h>

#include "hypercube/model/topology.h"
#include "hypercube/trace/fate.h"

/* The page of nxlab's report lists these in the same order, in data.js. */
typedef enum {
    HC_IS_COMPUTING,
    HC_IS_HANDLING,
    HC_IS_SENDING,
    HC_IS_RECEIVING,
    HC_IS_IN_SYSTEM,
    HC_IS_POLLING,
    HC_IS_WAITING,
    HC_IS_IDLE, /* with no program */
    /* What a message can be doing. */
    HC_IS_IN_CIRCUIT,
    HC_IS_IN_FLIGHT, /* a handshake, hops and latency */
    HC_IS_BLOCKED,   /* by a channel or port that is taken */
    HC_ACTIVITIES
} hc_activity;

/* Channels and ports are numbered from 0, router by router. */
enum {
    HC_CHANNELS_EACH = HC_PORT_IN + 1,
    HC_CHANNELS = HC_CHANNELS_EACH * (HC_HOST + 1)
};

static inline int32_t hc_channel_number(hc_step step)
{
    return HC_CHANNELS_EACH * step.router + step.channel;
}

static inline hc_step hc_channel_step(int32_t number)
{
    return (hc_step){number / HC_CHANNELS_EACH, number % HC_CHANNELS_EACH};
}

/* Two calls that every trace has. Their names are empty. */
enum {
    HC_NO_CALL,
    HC_PROGRAM_END,
    HC_FIRST_NAMED_CALL
};

/* Between one span and the next, the node computes. */
typedef struct {
    int64_t begin;
    int64_t end;
    uint32_t call;
    hc_activity activity;
} hc_timeline_span;

/* In order, from time 0 to the run's end. */
typedef struct {
    hc_timeline_span *spans;
    size_t count;
} hc_timeline_lane;

typedef struct {
    int64_t begin;
    int64_t end;
    int32_t channel;
} hc_timeline_wait;

typedef struct {
    int64_t sent;
    int64_t granted; /* if it had to wait for a receive or for room; else 0 */
    int64_t set_out; /* these two bound its first crossing, and the next two its last; */
    int64_t left;    /* only a message that routers store makes more than one */
    int64_t established;
    int64_t released;
    int64_t arrived; /* or the trace's end */
    int64_t settled; /* when it met its fate, and no earlier than it arrived */
    int32_t from;
    int32_t relay; /* where its circuit starts, which for a broadcast may not be `from` */
    int32_t to;
    int32_t type;
    int32_t bytes;
    uint32_t call;
    uint32_t first_wait;
    uint32_t wait_count;
    uint8_t fate;          /* an hc_message_fate */
    bool delivered;        /* it arrived */
    bool in_earlier_shape; /* than the timeline's; its waits for channels are laid on its port */
} hc_timeline_message;

/* The page of nxlab's report lists these in the same order, in data.js. */
typedef enum {
    HC_MARK_LOADED,
    HC_MARK_EXITED, /* with status 0, or in a trace that does not say how */
    HC_MARK_FAILED,
    HC_MARK_KILLED,
    HC_MARK_UNFINISHED,
    HC_MARK_SCRIPTED
} hc_mark_kind;

/* Something that befell a node. */
typedef struct {
    int64_t time;
    int32_t address;
    hc_mark_kind kind;
    char *text; /* the program, how it ended, what it awaited, or the event */
} hc_timeline_mark;

/* What a source line cost in the cache, on all nodes. */
typedef struct {
    char *place;
    int64_t misses;
    int64_t stalled;
    int64_t pipelined_passes;
} hc_timeline_line;

typedef struct {
    hc_topology topology; /* of the last message that was sent */
    hc_switching_kind switching;
    double link_share;   /* of a channel's rate, what one message takes */
    bool shares_links;   /* a wait for anything but a port out is time lost by sharing it */
    int64_t short_limit; /* a longer message has a handshake */
    char *machine;
    char *profile;
    char *command;
    char *outcome;
    char *seed;
    char *account; /* the lines that nxrun printed of how the run ended */
    int32_t version;
    int32_t model_revision;
    int32_t status;
    int32_t nodes;
    bool has_host;
    int64_t end;
    char **calls; /* such as "csend at solve.f:88" */
    size_t call_count;
    hc_timeline_message *messages; /* in order of arrival */
    size_t message_count;
    hc_timeline_wait *waits;
    size_t wait_count;
    hc_timeline_mark *marks; /* by time, kind, text and address */
    size_t mark_count;
    hc_timeline_line *lines; /* none, on a machine with no cache */
    size_t line_count;
    hc_timeline_lane lanes[HC_HOST + 1];
} hc_timeline;

/* Empty, for the reader to fill. */
hc_timeline *hc_timeline_create(void);

/* Tolerates null. */
void hc_timeline_destroy(hc_timeline *self);

/* How many of a lane's spans begin before `time`. */
size_t hc_timeline_spans_before(const hc_timeline_lane *lane, int64_t time);

/* The nodes, and then the host if there is one. */
static inline int32_t hc_timeline_rows(const hc_timeline *self)
{
    return self->nodes + self->has_host;
}

static inline int32_t hc_timeline_address(const hc_timeline *self, int32_t row)
{
    return row < self->nodes ? row : HC_HOST;
}

#endif
