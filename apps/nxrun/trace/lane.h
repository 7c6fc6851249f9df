/* One node's spans, from when they are reported until they are written.
 *
 * How far a node has run ahead, and where batches part its polls, depends on the layout. So spans
 * wait here, and are written only when the engine has passed them. */
#ifndef NXRUN_LANE_H
#define NXRUN_LANE_H

#include "apps/nxrun/trace/format.h"
#include "apps/nxrun/trace/spool.h"

/* What all lanes share. */
typedef struct {
    const nxrun_trace_format *format;
    nxrun_spool *spool;
    const nxrun_label *computing;
    const nxrun_label *ended;
    hc_time poll_gap;
} nxrun_pen;

typedef struct {
    hc_time begin;
    hc_time end;
    const nxrun_label *label;
} nxrun_span;

/* All zero is a node that has run nothing. */
typedef struct {
    nxrun_span *spans;
    size_t first;
    size_t count; /* from the array's start */
    size_t capacity;
    bool has_program;
    /* Where the writing has got to. */
    int64_t written;
    const nxrun_label *handler; /* that is running, or null */
} nxrun_lane;

/* A program's start is a span that takes no time. */
void nxrun_lane_add(nxrun_lane *self, const nxrun_pen *pen, nxrun_span span);

/* The program ended at `time`, and did nothing that it has reported after that. */
void nxrun_lane_end(nxrun_lane *self, const nxrun_pen *pen, hc_time time);

/* Writes the spans that nothing reported from `time` on can change. */
void nxrun_lane_write(nxrun_lane *self, const nxrun_pen *pen, int32_t address, hc_time time);

#endif
