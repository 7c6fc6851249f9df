#include "hypercube/trace/track.h"

#include <string.h>

#include "hypercube/support/memory.h"

static bool has_spans(const hc_track *self)
{
    return self->count > self->first;
}

static hc_track_span *last_of(const hc_track *self)
{
    return &self->spans[self->count - 1];
}

static bool is_spinning_at(const hc_track *self, const hc_trace_sink *sink, hc_time time)
{
    return has_spans(self) && last_of(self)->label->activity == HC_SPAN_POLL &&
           time - last_of(self)->end <= sink->poll_gap;
}

static void make_room(hc_track *self)
{
    if (self->first > self->count / 2) {
        self->count -= self->first;
        memmove(self->spans, self->spans + self->first, self->count * sizeof *self->spans);
        self->first = 0;
    } else {
        self->capacity = 2 * self->capacity + 16;
        self->spans = hc_reallocate(self->spans, self->capacity, sizeof *self->spans);
    }
}

void hc_track_add(hc_track *self, const hc_trace_sink *sink, hc_track_span span)
{
    if (span.label->activity == HC_SPAN_POLL && is_spinning_at(self, sink, span.begin)) {
        last_of(self)->end = span.end;
        return;
    }
    if (self->count == self->capacity) {
        make_room(self);
    }
    self->spans[self->count++] = span;
}

void hc_track_end(hc_track *self, const hc_trace_sink *sink, hc_time time)
{
    while (has_spans(self) && last_of(self)->begin >= time &&
           last_of(self)->label->activity != HC_LABEL_PROGRAM) {
        self->count--;
    }
    /* Whether the next poll had been reported yet must make no difference. */
    if (has_spans(self) && (last_of(self)->end > time || is_spinning_at(self, sink, time))) {
        last_of(self)->end = time;
    }
    hc_track_add(self, sink, (hc_track_span){time, time, sink->ended});
    self->has_program = false;
}

static char *write_moment(hc_track *self, hc_trace_sink *sink, char *at, int32_t address,
                          const hc_label *label)
{
    if (self->handler) {
        at = sink->format->leave(at, address, HC_SPAN_HANDLER, self->written);
    }
    self->handler = label->activity == HC_SPAN_HANDLER ? label : NULL;
    if (label->activity == HC_SPAN_HANDLER || label->activity == HC_LABEL_PROGRAM) {
        return sink->format->enter(at, address, label, self->written);
    }
    return label == sink->ended ? sink->format->leave(at, address, HC_LABEL_PROGRAM, self->written)
                                : at;
}

static void write_span(hc_track *self, hc_trace_sink *sink, int32_t address,
                       const hc_track_span *span)
{
    char *at = sink->cursor;
    int64_t begin = hc_nanoseconds(span->begin);
    if (begin > self->written && span->label->activity != HC_LABEL_PROGRAM) {
        at = sink->format->span(at, address, self->handler ? self->handler : sink->computing,
                                self->written, begin);
    }
    self->written = hc_nanoseconds(span->end);
    if (span->label->activity <= HC_SPAN_WAIT) {
        at = sink->format->span(at, address, span->label, begin, self->written);
    } else {
        at = write_moment(self, sink, at, address, span->label);
    }
    hc_sink_advance(sink, at);
}

void hc_track_write(hc_track *self, hc_trace_sink *sink, int32_t address, hc_time time)
{
    while (has_spans(self) && self->spans[self->first].end + sink->poll_gap < time) {
        write_span(self, sink, address, &self->spans[self->first++]);
    }
}
