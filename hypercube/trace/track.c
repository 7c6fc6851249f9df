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

void hc_track_end(hc_track *self, const hc_trace_sink *sink, hc_time time, const hc_label *ending)
{
    while (has_spans(self) && last_of(self)->begin >= time &&
           last_of(self)->label->activity != HC_LABEL_PROGRAM) {
        self->count--;
    }
    /* Whether the next poll had been reported yet must make no difference. */
    if (has_spans(self) && (last_of(self)->end > time || is_spinning_at(self, sink, time))) {
        last_of(self)->end = time;
    }
    hc_track_add(self, sink, (hc_track_span){time, time, ending});
    self->has_program = false;
}

static char *leave(const hc_track *self, const hc_trace_sink *sink, char *at, int32_t address,
                   const hc_label *ending)
{
    const hc_track_span *begun = ending ? &self->program : &self->handler;
    return begun->label ? sink->format->leave(at, address, begun->label, ending,
                                              hc_nanoseconds(begun->begin), self->written)
                        : at;
}

static char *write_moment(hc_track *self, hc_trace_sink *sink, char *at, int32_t address,
                          const hc_track_span *span)
{
    int32_t activity = span->label->activity;
    at = leave(self, sink, at, address, NULL);
    self->handler.label = NULL;
    if (activity == HC_SPAN_HANDLER || activity == HC_LABEL_PROGRAM) {
        *(activity == HC_SPAN_HANDLER ? &self->handler : &self->program) =
            (hc_track_span){span->end, span->end, span->label};
        return sink->format->enter(at, address, span->label, self->written);
    }
    return activity == HC_LABEL_ENDED ? leave(self, sink, at, address, span->label) : at;
}

static void write_span(hc_track *self, hc_trace_sink *sink, int32_t address,
                       const hc_track_span *span)
{
    char *at = sink->cursor;
    int64_t begin = hc_nanoseconds(span->begin);
    if (begin > self->written && span->label->activity != HC_LABEL_PROGRAM) {
        at = sink->format->span(at, address,
                                self->handler.label ? self->handler.label : sink->computing,
                                self->written, begin);
    }
    self->written = hc_nanoseconds(span->end);
    if (span->label->activity <= HC_SPAN_WAIT) {
        at = sink->format->span(at, address, span->label, begin, self->written);
    } else {
        at = write_moment(self, sink, at, address, span);
    }
    hc_sink_advance_in(sink, &self->crowd, self->written, at);
}

void hc_track_write(hc_track *self, hc_trace_sink *sink, int32_t address, hc_time time)
{
    while (has_spans(self) && self->spans[self->first].end + sink->poll_gap < time) {
        write_span(self, sink, address, &self->spans[self->first++]);
    }
}
