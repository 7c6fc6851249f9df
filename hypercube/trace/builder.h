/* Builds a timeline from a trace's events, which come in the file's order. */
#ifndef HC_BUILDER_H
#define HC_BUILDER_H

#include "hypercube/trace/timeline.h"

#define HC_NOT_A_TRACE "this is not a trace that 'nxrun --trace FILE.json' wrote"

/* As docs/tracing.md describes it. */
typedef struct {
    char phase;
    const char *category;
    const char *name;
    int32_t address;
    int64_t time;
    int64_t duration;
    int64_t flight;
    int64_t circuit;
    int64_t latency;
    hc_timeline_message message; /* its waits are the timeline's last, from `first_wait` on */
} hc_builder_event;

typedef struct hc_builder hc_builder;

/* `timeline` must outlive it. */
hc_builder *hc_builder_create(hc_timeline *timeline);
void hc_builder_destroy(hc_builder *self);

/* Each returns null, or what is wrong with the trace. */
const char *hc_builder_add(hc_builder *self, const hc_builder_event *event);
const char *hc_builder_finish(hc_builder *self);

/* A copy of a trace's text that is safe on a terminal. The caller frees it. */
char *hc_printable(const char *text);

#endif
