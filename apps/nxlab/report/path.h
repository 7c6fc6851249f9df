/* The critical path: the chain of work and messages that the run's end had to wait for. */
#ifndef LAB_PATH_H
#define LAB_PATH_H

#include "apps/nxlab/report/trace.h"

typedef struct {
    int64_t begin;
    int64_t end;
    lab_activity activity;
    uint32_t call;   /* for computing, the one that follows; for a message, the one that sent it */
    int32_t address; /* for a message, where its circuit starts */
    int32_t channel; /* if LAB_BLOCKED, the one at the head of the queue */
    const lab_message *message; /* or null */
} lab_step;

/* Each step begins where the one before it ends. The caller frees `steps`. */
typedef struct {
    lab_step *steps;
    size_t count;
} lab_path;

lab_path lab_path_find(const lab_trace *trace);

#endif
