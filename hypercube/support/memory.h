/* Allocation for the emulator's own tables.
 *
 * These never return null. Users' input is bounded by stated limits before it gets here, so a
 * failure means that the host is out of memory: the process says so and ends with status 1. */
#ifndef HC_MEMORY_H
#define HC_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

/* `count` zeroed items. */
__attribute__((returns_nonnull)) void *hc_allocate(size_t count, size_t item_bytes);

/* Like realloc, for `count` items. New items are not zeroed. */
__attribute__((returns_nonnull)) void *hc_reallocate(void *items, size_t count, size_t item_bytes);

/* Makes room for one more in an array of `count` items that only this function has allocated. It
 * doubles at each power of two, so the caller need not keep a capacity. */
__attribute__((returns_nonnull)) void *hc_grow(void *items, size_t count, size_t item_bytes);

/* A formatted string, which the caller frees. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *hc_format(const char *format, ...);
__attribute__((format(printf, 1, 0), returns_nonnull)) char *hc_vformat(const char *format,
                                                                        va_list arguments);

#endif
