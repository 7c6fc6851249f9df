/* One node's spans, from when they are reported until they are written.
 *
 * How far a node has run ahead, and where batches part its polls, depends on the layout. So spans
 * wait here, and are written only when the engine has passed them. */
#ifndef HC_TRACK_H
#define HC_TRACK_H

#include "hypercube/trace/sink.h"

typedef struct {
    hc_time begin;
    hc_time end;
    const hc_label *label;
} hc_track_span;

/* All zero is a node that has run nothing. */
typedef struct {
    hc_track_span *spans;
    size_t first;
    size_t count; /* from the array's start */
    size_t capacity;
    bool has_program;
    /* Where the writing has got to. */
    int64_t written;
    hc_crowd crowd;
    hc_track_span program; /* these two have begun; a null label for none */
    hc_track_span handler;
} hc_track;

/* A program's start is a span that takes no time. */
void hc_track_add(hc_track *self, const hc_trace_sink *sink, hc_track_span span);

/* The program ended at `time`, and did nothing that it has reported after that. */
void hc_track_end(hc_track *self, const hc_trace_sink *sink, hc_time time, const hc_label *ending);

/* Writes the spans that nothing reported from `time` on can change. */
void hc_track_write(hc_track *self, hc_trace_sink *sink, int32_t address, hc_time time);

#endif
