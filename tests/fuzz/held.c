#include "tests/fuzz/held.h"

#include <assert.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>

#include "hypercube/support/memory.h"

static void *held[1 << 22];
static size_t held_count;

void *hold(void *memory)
{
    assert(memory && held_count < sizeof held / sizeof *held);
    return held[held_count++] = memory;
}

void *hc_allocate(size_t count, size_t item_bytes)
{
    return hold(calloc(count, item_bytes));
}

void *hc_reallocate(void *items, size_t count, size_t item_bytes)
{
    void *more = hc_allocate(count, item_bytes);
    return items ? memcpy(more, items, malloc_usable_size(items)) : more;
}

void *hc_grow(void *items, size_t count, size_t item_bytes)
{
    if (count & (count - 1)) {
        return items;
    }
    void *more = hc_allocate(count ? 2 * count : 1, item_bytes);
    return items ? memcpy(more, items, count * item_bytes) : more;
}

char *hc_format(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return hold(length < 0 ? NULL : text);
}

void free_held(void)
{
    while (held_count > 0) {
        free(held[--held_count]);
    }
}
