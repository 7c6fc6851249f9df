/* Builds a timeline from a trace's events, which come in the file's order. */
#ifndef HC_BUILDER_H
#define HC_BUILDER_H

#include <string.h>

#include "hypercube/trace/scanner.h"
#include "hypercube/trace/timeline.h"

#define HC_NOT_A_TRACE "this is not a trace that 'nxrun --trace FILE.json' wrote"

typedef struct {
    hc_topology_kind kind;
    hc_switching_kind switching;
    hc_shape shape;
} hc_traced_network;

/* As docs/tracing.md describes it. */
typedef struct {
    char phase;
    const char *category;
    const char *name;
    const char *how;
    int32_t address;
    int64_t id;
    int64_t time;
    int64_t duration; /* or -1 */
    int64_t flight;
    int64_t circuit;
    int64_t latency;
    hc_loss cause;
    hc_ending ending;
    int32_t status;
    int32_t scripted; /* the kind of a node's event, and that node */
    int32_t node;
    hc_traced_network network;
    hc_timeline_message message; /* its waits are the timeline's last, from `first_wait` on */
} hc_trace_event;

typedef struct hc_builder hc_builder;

/* Errors go to `json`. */
hc_builder *hc_builder_create(hc_timeline *trace, hc_scanner *json);
void hc_builder_destroy(hc_builder *self);

void hc_builder_take(hc_builder *self, const hc_trace_event *event);

/* Whether the machine has had more than one shape so far. */
bool hc_builder_has_reshaped(const hc_builder *self);

/* Once the timeline has its summary, which names `network`. */
void hc_builder_finish(hc_builder *self, hc_traced_network network);

/* A copy that is safe on a terminal, and keeps the characters of `kept`. The caller frees it. */
char *hc_printable(const char *text, const char *kept);

static inline bool hc_is(const char *text, const char *other)
{
    return *text == *other && strcmp(text, other) == 0;
}

#endif
