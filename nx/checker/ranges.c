#include "nx/checker/ranges.h"

#include <string.h>

#include "hypercube/support/memory.h"

HC_SPARES_FLOATS static size_t count_below(const nx_ranges *self, uintptr_t address)
{
    size_t low = 0;
    for (size_t high = self->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (self->all[middle].start < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void nx_ranges_add(nx_ranges *self, nx_range range)
{
    size_t bytes = range.end - range.start;
    if (!bytes || self->count == NX_MOST_RANGES) {
        return;
    }
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 2;
        self->all = hc_reallocate(self->all, self->capacity, sizeof range);
    }
    self->longest = self->count && self->longest > bytes ? self->longest : bytes;
    size_t place = count_below(self, range.start + 1);
    memmove(&self->all[place + 1], &self->all[place], (self->count++ - place) * sizeof range);
    self->all[place] = range;
}

void nx_ranges_remove(nx_ranges *self, uintptr_t start, int32_t id)
{
    for (size_t i = count_below(self, start); i < self->count && self->all[i].start == start; i++) {
        if (self->all[i].id == id) {
            memmove(&self->all[i], &self->all[i + 1], (--self->count - i) * sizeof *self->all);
            return;
        }
    }
}

HC_SPARES_FLOATS nx_range *nx_ranges_find(const nx_ranges *self, uintptr_t start, uintptr_t end,
                                          nx_range *before)
{
    for (size_t i = before ? (size_t)(before - self->all) : count_below(self, end); i > 0; i--) {
        nx_range *range = &self->all[i - 1];
        if (range->end > start) {
            return range;
        }
        if (start - range->start >= self->longest) {
            break;
        }
    }
    return NULL;
}
