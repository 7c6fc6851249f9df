/* The sends and receives whose ids the program holds, and what it does to their buffers. */
#ifndef NX_CHECKER_TRANSFERS_H
#define NX_CHECKER_TRANSFERS_H

#include "nx/checker/checker.h"
#include "nx/checker/state.h"

/* `count` accesses of `bytes` each, which begin `stride` apart. */
typedef struct {
    uintptr_t lowest;
    size_t bytes;
    size_t count;
    size_t stride;
    nx_use use;
} nx_touch;

void nx_checker_touch(nx_touch touch, nx_place_in_code place);

static inline bool nx_checker_is_watching(void)
{
    const nx_checker *self = nx_self()->checker;
    return self && (self->received.count || self->sent.count);
}

/* One access, by the call that returns to `caller`. */
void nx_checker_touch_by(const void *caller, const void *address, size_t bytes, nx_use use);

/* A load from each address that is not null. */
void nx_checker_read_each(const void *caller, const void *const *addresses, size_t count);

#endif
