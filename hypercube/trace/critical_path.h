/* The critical path: the chain of work and messages that the run's end had to wait for. */
#ifndef HC_CRITICAL_PATH_H
#define HC_CRITICAL_PATH_H

#include "hypercube/trace/timeline.h"

typedef struct {
    int64_t begin;
    int64_t end;
    hc_activity activity;
    uint32_t call;   /* for computing, the one that follows; for a message, the one that sent it */
    int32_t address; /* for a message, where its circuit starts */
    int32_t channel; /* if HC_IS_BLOCKED, the one at the head of the queue */
    const hc_timeline_message *message; /* or null */
} hc_path_segment;

/* Each segment begins where the one before it ends. The caller frees `segments`. */
typedef struct {
    hc_path_segment *segments;
    size_t count;
} hc_critical_path;

hc_critical_path hc_critical_path_find(const hc_timeline *trace);

#endif
