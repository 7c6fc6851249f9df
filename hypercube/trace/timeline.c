#include "hypercube/trace/timeline.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

hc_timeline *hc_timeline_create(void)
{
    hc_timeline *self = hc_allocate(1, sizeof *self);
    self->topology = hc_topology_of(HC_HYPERCUBE, (hc_shape){0}, 0);
    self->link_share = 1;
    char **texts[] = {&self->machine, &self->profile, &self->command,
                      &self->outcome, &self->seed,    &self->account};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        *texts[i] = hc_allocate(1, 1);
    }
    while (self->call_count < HC_FIRST_NAMED_CALL) {
        self->calls = hc_grow(self->calls, self->call_count, sizeof *self->calls);
        self->calls[self->call_count++] = hc_allocate(1, 1);
    }
    return self;
}

void hc_timeline_destroy(hc_timeline *self)
{
    if (!self) {
        return;
    }
    for (int32_t address = 0; address <= HC_HOST; address++) {
        free(self->lanes[address].spans);
    }
    for (size_t i = 0; i < self->call_count; i++) {
        free(self->calls[i]);
    }
    for (size_t i = 0; i < self->line_count; i++) {
        free(self->lines[i].place);
    }
    for (size_t i = 0; i < self->mark_count; i++) {
        free(self->marks[i].text);
    }
    free(self->marks);
    free(self->account);
    free(self->lines);
    free(self->calls);
    free(self->messages);
    free(self->waits);
    free(self->machine);
    free(self->profile);
    free(self->command);
    free(self->outcome);
    free(self->seed);
    free(self);
}

size_t hc_timeline_spans_before(const hc_timeline_lane *lane, int64_t time)
{
    size_t low = 0;
    for (size_t high = lane->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (lane->spans[middle].begin < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
