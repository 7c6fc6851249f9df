/* Where the tracks of a trace are written. Formats put their text straight into its buffer. */
#ifndef HC_SINK_H
#define HC_SINK_H

#include <errno.h>

#include "hypercube/support/result_file.h"
#include "hypercube/trace/format.h"

enum {
    HC_SINK_BYTES = 256 << 10,
    HC_SINK_ROOM = 64 << 10 /* the most that one event may take */
};

typedef struct {
    const hc_trace_format *format;
    const hc_label *computing;
    const hc_label *ended;
    hc_time poll_gap;
    hc_result_file file;
    int error_number;
    char *cursor;
    char buffer[HC_SINK_BYTES + HC_SINK_ROOM];
} hc_trace_sink;

/* Empties the buffer, and then writes `text`. */
static inline void hc_sink_put(hc_trace_sink *self, const char *text)
{
    size_t bytes = (size_t)(self->cursor - self->buffer);
    if (!self->error_number && (fwrite(self->buffer, 1, bytes, self->file.stream) < bytes ||
                                fputs(text, self->file.stream) == EOF)) {
        self->error_number = errno;
    }
    self->cursor = self->buffer;
}

/* Takes what has been put between the cursor and `end`. */
static inline void hc_sink_advance(hc_trace_sink *self, char *end)
{
    self->cursor = end;
    if (end - self->buffer >= HC_SINK_BYTES) {
        hc_sink_put(self, "");
    }
}

#endif
