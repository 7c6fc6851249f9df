#include "nx/core/hollow.h"

#include <string.h>

#include "hypercube/support/hints.h"

HC_APART bool nx_hollow_out(const void *buffer, int32_t bytes)
{
    if (bytes < hc_setup.hollow_bytes) {
        return false;
    }
    hc_heap_block *block = hc_heap_find(hc_running->heap, buffer);
    if (block) {
        block->is_hollow = true;
    }
    return true;
}

static bool is_hollow(const void *address)
{
    const hc_heap_block *block = hc_heap_find(hc_running->heap, address);
    return block && block->is_hollow;
}

static void *copy(void *to, const void *from, size_t bytes)
{
    bool is_idle = bytes >= (size_t)hc_setup.hollow_bytes && (is_hollow(to) || is_hollow(from));
    return is_idle ? to : memcpy(to, from, bytes);
}

const hc_import nx_hollow_imports[] = {{"memcpy", (hc_function)copy, NULL}, {0}};
