/* Ranges of addresses, which may overlap, each with an id. */
#ifndef NX_CHECKER_RANGES_H
#define NX_CHECKER_RANGES_H

#include "hypercube/model/cache.h"

enum {
    NX_MOST_RANGES = 4096
};

typedef struct {
    uintptr_t start;
    uintptr_t end;
    int32_t id;
} nx_range;

/* All zero is empty. The owner frees `all`. */
typedef struct {
    nx_range *all; /* by start */
    size_t count;
    size_t capacity;
    size_t longest; /* no range is longer */
} nx_ranges;

/* Does nothing if the range is empty, or if there are NX_MOST_RANGES. */
void nx_ranges_add(nx_ranges *self, nx_range range);

/* Does nothing if there is no such range. */
void nx_ranges_remove(nx_ranges *self, uintptr_t start, int32_t id);

/* The last range that overlaps `start` up to `end`, or null. Unless `before` is null, only those
 * before it count, and it may since have been removed. */
HC_SPARES_FLOATS nx_range *nx_ranges_find(const nx_ranges *self, uintptr_t start, uintptr_t end,
                                          nx_range *before);

#endif
