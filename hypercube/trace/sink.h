/* Where the tracks of a trace are written. Formats put their text straight into its buffer. */
#ifndef HC_SINK_H
#define HC_SINK_H

#include <aio.h>

#include "hypercube/support/result_file.h"
#include "hypercube/trace/format.h"

enum {
    HC_SINK_BYTES = 1 << 20,
    /* The most that one event may take: a wait at every step of three trips along a single row. */
    HC_SINK_ROOM = (64 << 10) + 3 * 80 * HC_MAX_NODES
};

typedef struct {
    const hc_trace_format *format;
    const hc_label *computing;
    const hc_label *ended;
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

/* Writes `tail` after everything else, and waits for it. */
void hc_sink_finish(hc_trace_sink *self, const char *tail);

#endif
