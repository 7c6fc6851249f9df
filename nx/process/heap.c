/* A node's share of the heap. */
#include <malloc.h>

#include "nx/core/call.h"
#include "nx/process/process.h"

enum {
    ALLOCATOR_STACK_BYTES = 4096
};

void nx_heap_check(void)
{
    int64_t limit = hc_setup.machine.memory_bytes;
    if (hc_running->address != HC_HOST &&
        (int64_t)hc_running->copy.total_bytes + nx_my_process()->heap_bytes > limit) {
        nx_warn(NX_WARN_MEMORY, "used more memory than the real node's %g MB",
                (double)limit / (1 << 20));
    }
}

/* An overflow of the stack must come before the allocator takes its lock. */
__attribute__((noinline)) static void begin(void)
{
    volatile char room[ALLOCATOR_STACK_BYTES];
    room[0] = 0;
    hc_running->in_allocator = !room[0];
}

static void *end(void *memory, size_t freed_bytes, const void *caller)
{
    nx_process *process = nx_my_process();
    int64_t change = (int64_t)malloc_usable_size(memory) - (int64_t)freed_bytes;
    hc_running->in_allocator = false;
    process->heap_bytes = hc_later(0, process->heap_bytes + change);
    if (process->heap_bytes > process->most_heap_bytes) {
        process->most_heap_bytes = process->heap_bytes;
        nx_note_site(caller);
        nx_heap_check();
    }
    return memory;
}

/* A process's heap is zero until it has been used, and period programs lean on that. */
static void *node_malloc(size_t bytes)
{
    const nx_process *process = nx_my_process();
    bool is_new = bytes > (size_t)(process->most_heap_bytes - process->heap_bytes);
    begin();
    return end(is_new ? calloc(1, bytes) : malloc(bytes), 0, __builtin_return_address(0));
}

static void *node_calloc(size_t count, size_t bytes)
{
    begin();
    return end(calloc(count, bytes), 0, __builtin_return_address(0));
}

static void *node_memalign(size_t alignment, size_t bytes)
{
    begin();
    return end(memalign(alignment, bytes), 0, __builtin_return_address(0));
}

static void *node_realloc(void *memory, size_t bytes)
{
    begin();
    size_t old_bytes = malloc_usable_size(memory);
    void *moved = realloc(memory, bytes);
    return end(moved, moved || !bytes ? old_bytes : 0, __builtin_return_address(0));
}

static void node_free(void *memory)
{
    begin();
    size_t bytes = malloc_usable_size(memory);
    free(memory);
    end(NULL, bytes, NULL);
}

const hc_import nx_heap_imports[] = {
    NX_REPLACE(malloc, node_malloc),
    NX_REPLACE(calloc, node_calloc),
    NX_REPLACE(memalign, node_memalign),
    NX_REPLACE(aligned_alloc, node_memalign),
    NX_REPLACE(realloc, node_realloc),
    NX_REPLACE(free, node_free),
    {0},
};
