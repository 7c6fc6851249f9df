/* Where the tracks of a trace are written. Formats put their text straight into its buffer. */
#ifndef HC_SINK_H
#define HC_SINK_H

#include <aio.h>

#include "hypercube/support/result_file.h"
#include "hypercube/trace/format.h"

enum {
    HC_SINK_BYTES = 1 << 20,
    HC_SINK_MOST_AT_ONCE = 100,
    /* The most that one event may take: a wait at every step of three trips along a single row. */
    HC_SINK_ROOM = (64 << 10) + 3 * 80 * HC_MAX_NODES
};

typedef struct {
    const hc_trace_format *format;
    const hc_label *computing;
    hc_time poll_gap;
    hc_result_file file;
    int error_number;
    char *buffer; /* the one that is being filled, while the other is written */
    char *cursor;
    struct aiocb writing;
    char buffers[2][HC_SINK_BYTES + HC_SINK_ROOM];
} hc_trace_sink;

/* Starts to write what the buffer holds, once the other has been written. */
void hc_sink_flush(hc_trace_sink *self);

/* Takes what has been put between the cursor and `end`. */
static inline void hc_sink_advance(hc_trace_sink *self, char *end)
{
    self->cursor = end;
    if (end - self->buffer >= HC_SINK_BYTES) {
        hc_sink_flush(self);
    }
}

/* The events of one kind that a node has had in its latest nanosecond. */
typedef struct {
    int64_t time;
    int32_t count;
} hc_crowd;

/* As hc_sink_advance, for an event at `time`. Perfetto stacks the events of one moment, and takes a
 * stack of over 512 for an error. A node has three crowds. */
static inline void hc_sink_advance_in(hc_trace_sink *self, hc_crowd *crowd, int64_t time, char *end)
{
    if (time != crowd->time) {
        *crowd = (hc_crowd){time, 0};
    } else if (crowd->count < HC_SINK_MOST_AT_ONCE) {
        crowd->count++;
    } else if (self->format->hide) {
        self->format->hide(self->cursor, end);
    }
    hc_sink_advance(self, end);
}

/* Writes `tail` after everything else, and waits for it. */
void hc_sink_finish(hc_trace_sink *self, const char *tail);

#endif
