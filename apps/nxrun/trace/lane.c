#include "apps/nxrun/trace/lane.h"

#include <string.h>

#include "hypercube/support/memory.h"

static bool has_spans(const nxrun_lane *self)
{
    return self->count > self->first;
}

static nxrun_span *last_of(const nxrun_lane *self)
{
    return &self->spans[self->count - 1];
}

static bool is_spinning_at(const nxrun_lane *self, const nxrun_pen *pen, hc_time time)
{
    return has_spans(self) && last_of(self)->label->activity == HC_SPAN_POLL &&
           time - last_of(self)->end <= pen->poll_gap;
}

static void make_room(nxrun_lane *self)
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

void nxrun_lane_add(nxrun_lane *self, const nxrun_pen *pen, nxrun_span span)
{
    if (span.label->activity == HC_SPAN_POLL && is_spinning_at(self, pen, span.begin)) {
        last_of(self)->end = span.end;
        return;
    }
    if (self->count == self->capacity) {
        make_room(self);
    }
    self->spans[self->count++] = span;
}

void nxrun_lane_end(nxrun_lane *self, const nxrun_pen *pen, hc_time time)
{
    while (has_spans(self) && last_of(self)->begin >= time &&
           last_of(self)->label->activity != NXRUN_PROGRAM) {
        self->count--;
    }
    /* Whether the next poll had been reported yet must make no difference. */
    if (has_spans(self) && (last_of(self)->end > time || is_spinning_at(self, pen, time))) {
        last_of(self)->end = time;
    }
    nxrun_lane_add(self, pen, (nxrun_span){time, time, pen->ended});
    self->has_program = false;
}

static char *write_moment(nxrun_lane *self, const nxrun_pen *pen, char *at, int32_t address,
                          const nxrun_label *label)
{
    if (self->handler) {
        at = pen->format->leave(at, address, HC_SPAN_HANDLER, self->written);
    }
    self->handler = label->activity == HC_SPAN_HANDLER ? label : NULL;
    if (label->activity == HC_SPAN_HANDLER || label->activity == NXRUN_PROGRAM) {
        return pen->format->enter(at, address, label, self->written);
    }
    return label == pen->ended ? pen->format->leave(at, address, NXRUN_PROGRAM, self->written) : at;
}

static void write_span(nxrun_lane *self, const nxrun_pen *pen, int32_t address,
                       const nxrun_span *span)
{
    char *at = nxrun_spool_cursor(pen->spool);
    int64_t begin = nxrun_nanoseconds(span->begin);
    if (begin > self->written && span->label->activity != NXRUN_PROGRAM) {
        at = pen->format->span(at, address, self->handler ? self->handler : pen->computing,
                               self->written, begin);
    }
    self->written = nxrun_nanoseconds(span->end);
    if (span->label->activity <= HC_SPAN_WAIT) {
        at = pen->format->span(at, address, span->label, begin, self->written);
    } else {
        at = write_moment(self, pen, at, address, span->label);
    }
    nxrun_spool_advance(pen->spool, at);
}

void nxrun_lane_write(nxrun_lane *self, const nxrun_pen *pen, int32_t address, hc_time time)
{
    while (has_spans(self) && self->spans[self->first].end + pen->poll_gap < time) {
        write_span(self, pen, address, &self->spans[self->first++]);
    }
}
