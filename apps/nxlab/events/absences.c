#include "apps/nxlab/events/absences.h"

#include <math.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/random.h"

static const char *const VERBS[] = {[HC_NODE_RECLAIMED] = "reclaim",
                                    [HC_NODE_AVAILABLE] = "available",
                                    [HC_NODE_CRASHED] = "crash"};

typedef struct {
    double time;
    size_t place; /* keeps one node's events in order when their times are equal */
    hc_node_event_kind kind;
    int32_t node;
} event;

void lab_absences_add(lab_absences *self, lab_absence absence)
{
    self->items = hc_grow(self->items, self->count, sizeof *self->items);
    self->items[self->count++] = absence;
}

static double visits_per_idle_second(const lab_owners *owners)
{
    return (1 - owners->idle_share) / owners->idle_share / owners->visit_seconds;
}

static double failures_per_second(const lab_owners *owners)
{
    return owners->mtbf_seconds > 0 ? 1 / owners->mtbf_seconds : 0;
}

double lab_owners_expected_events(const lab_owners *owners)
{
    double visits = 1 + owners->seconds * owners->idle_share * visits_per_idle_second(owners);
    return 2 * visits * (owners->nodes - 1) + 3 * owners->seconds * failures_per_second(owners);
}

/* The wait for something that happens `rate` times a second. */
static double draw_wait(hc_random *random, double rate)
{
    double chance = 1 - hc_random_real(random);
    return rate > 0 ? -log(chance) / rate : INFINITY;
}

/* A node starts, and comes back from a failure, as it would be found at any moment. */
static void draw_node(lab_absences *self, const lab_owners *owners, int32_t node, hc_random *random)
{
    double failure_rate = failures_per_second(owners) / (owners->nodes - 1);
    for (double now = 0; now < owners->seconds;) {
        double failure = fmin(now + draw_wait(random, failure_rate), owners->seconds);
        if (hc_random_real(random) < owners->idle_share) {
            now += draw_wait(random, visits_per_idle_second(owners));
        }
        while (now < failure) {
            double end = now + draw_wait(random, 1 / owners->visit_seconds);
            lab_absences_add(self, (lab_absence){node, HC_NODE_RECLAIMED, now, fmin(end, failure)});
            now = end + draw_wait(random, visits_per_idle_second(owners));
        }
        now = fmin(failure + draw_wait(random, 1 / owners->repair_seconds), owners->seconds);
        if (failure < owners->seconds) {
            lab_absences_add(self, (lab_absence){node, HC_NODE_CRASHED, failure, now});
        }
    }
}

void lab_absences_draw(lab_absences *self, const lab_owners *owners)
{
    hc_random random = {owners->seed};
    for (int32_t node = 1; node < owners->nodes; node++) {
        draw_node(self, owners, node, &random);
    }
}

static int compare_events(const void *left, const void *right)
{
    const event *a = left;
    const event *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return a->place < b->place ? -1 : 1;
}

/* A node that fails under its owner is not available in between. */
static bool ends_in_failure(const lab_absences *self, size_t i)
{
    const lab_absence *absence = &self->items[i];
    return i + 1 < self->count && absence[1].cause == HC_NODE_CRASHED &&
           absence[1].node == absence->node && absence[1].start == absence->end;
}

void lab_absences_write(const lab_absences *self, FILE *stream)
{
    event *events = hc_reallocate(NULL, 2 * self->count + 1, sizeof *events);
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++) {
        const lab_absence *absence = &self->items[i];
        events[count++] = (event){absence->start, 2 * i, absence->cause, absence->node};
        if (!ends_in_failure(self, i)) {
            events[count++] = (event){absence->end, 2 * i + 1, HC_NODE_AVAILABLE, absence->node};
        }
    }
    qsort(events, count, sizeof *events, compare_events);
    fputs("version 1\n", stream);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "at %.6fs %s %d\n", events[i].time, VERBS[events[i].kind], events[i].node);
    }
    free(events);
}

double lab_absences_cost(const lab_absences *self, const hc_machine *machine, double start,
                         double end)
{
    double cost = 0;
    for (size_t i = 0; i < self->count; i++) {
        const lab_absence *absence = &self->items[i];
        double overlap = fmin(absence->end, end) - fmax(absence->start, start);
        cost += fmax(overlap, 0) * hc_machine_speed(machine, absence->node);
    }
    return cost;
}
