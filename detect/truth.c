#include "detect/detect_truth.h"

#include <cube.h>
#include <math.h>
#include <stdlib.h>

/* A time during which this node was quiet. Each detection has its spans in order, and then a mark
 * whose `from` is the time of the stop. */
typedef struct {
    double from;
    double until; /* infinite if the node was quiet to the end */
    bool mark;
} span;

struct detect_truth {
    span *spans;
    size_t count;
    size_t capacity;
    bool quiet;
    bool out_of_memory;
};

detect_truth *detect_truth_create(void)
{
    return calloc(1, sizeof(detect_truth));
}

static void begin_span(detect_truth *self, bool mark)
{
    double now = dclock();
    if (self->count == self->capacity) {
        size_t capacity = 2 * self->capacity + 64;
        span *spans = realloc(self->spans, capacity * sizeof *spans);
        if (!spans) {
            self->out_of_memory = true;
            return;
        }
        self->spans = spans;
        self->capacity = capacity;
    }
    self->spans[self->count++] = (span){now, INFINITY, mark};
}

void detect_truth_note(detect_truth *self, bool quiet)
{
    if (quiet == self->quiet || self->out_of_memory) {
        return;
    }
    self->quiet = quiet;
    if (quiet) {
        begin_span(self, false);
    } else {
        self->spans[self->count - 1].until = dclock();
    }
}

void detect_truth_stop(detect_truth *self)
{
    begin_span(self, true);
    self->quiet = false;
}

/* Finds the highest `*high` and the lowest `*low` of any node. */
static void reduce(double *high, double *low)
{
    double values[2] = {*high, -*low};
    double work[2];
    gdhigh(values, 2, work);
    *high = values[0];
    *low = -values[1];
}

/* The start of the last time before `limit` in which all nodes were quiet, or infinity.
 *
 * Each node offers its last span that starts before the limit. If the offers do not overlap, no
 * common instant lies past the earliest end among them, which becomes the limit. */
static double last_agreement(const span *spans, size_t count, double limit)
{
    for (;;) {
        while (count > 0 && spans[count - 1].from >= limit) {
            count--;
        }
        double from = count > 0 ? spans[count - 1].from : INFINITY;
        double until = count > 0 ? spans[count - 1].until : INFINITY;
        reduce(&from, &until);
        if (from < until || isinf(from)) {
            return from;
        }
        limit = until;
    }
}

bool detect_truth_judge(const detect_truth *self, detect_verdict *verdict)
{
    *verdict = (detect_verdict){0};
    double lost = self->out_of_memory;
    double work = 0;
    gdhigh(&lost, 1, &work);
    if (lost != 0) {
        return false;
    }
    size_t first = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (!self->spans[i].mark) {
            continue;
        }
        double last_stop = self->spans[i].from;
        double first_stop = last_stop;
        reduce(&last_stop, &first_stop);
        double agreed = last_agreement(self->spans + first, i - first, first_stop);
        verdict->detections++;
        verdict->false_detections += isinf(agreed) ? 1 : 0;
        verdict->delay_seconds += isinf(agreed) ? 0 : last_stop - agreed;
        first = i + 1;
    }
    long sound = verdict->detections - verdict->false_detections;
    verdict->delay_seconds /= sound > 0 ? (double)sound : 1;
    return true;
}

void detect_truth_destroy(detect_truth *self)
{
    if (self) {
        free(self->spans);
        free(self);
    }
}
