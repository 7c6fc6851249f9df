/* Memory that the C library itself gave the program, as by asprintf, is the process's, and goes
 * back there. */
#include "nx/process/heap.h"

#include <malloc.h>
#include <string.h>

#include "nx/checker/checker.h"
#include "nx/core/call.h"
#include "nx/core/sites.h"
#include "nx/process/process.h"

enum {
    ALLOCATOR_STACK_BYTES = 4096,
    PAGE_BYTES = 4096
};

void nx_heap_check_size(void)
{
    int64_t limit = hc_setup.machine.memory_bytes;
    if (hc_running->address != HC_HOST &&
        (int64_t)hc_running->copy.total_bytes + nx_my_process()->heap_bytes > limit &&
        !(nx_self()->warned >> NX_WARN_MEMORY & 1)) {
        nx_find_site();
        nx_warn(NX_WARN_MEMORY, "used more memory than the real node's %g MB",
                (double)limit / (1 << 20));
    }
}

static void warn_of_overrun(const hc_heap_block *block)
{
    nx_warn(NX_WARN_OVERRUN, "had written past the end of a block of %zu bytes from malloc",
            block->bytes);
}

void nx_heap_check_blocks(void)
{
    const hc_heap_block *block = hc_heap_first_overrun(hc_running->heap);
    if (block) {
        hc_running->site = 0;
        warn_of_overrun(block);
    }
}

/* An overflow of the stack must come before the process's allocator takes its lock. */
__attribute__((noinline)) static void begin(void)
{
    volatile char room[ALLOCATOR_STACK_BYTES];
    room[0] = 0;
    hc_running->in_allocator = !room[0];
}

static void end(int64_t added_bytes, const void *caller)
{
    nx_process *process = nx_my_process();
    hc_running->in_allocator = false;
    process->heap_bytes = hc_later(0, process->heap_bytes + added_bytes);
    if (process->heap_bytes > process->most_heap_bytes) {
        process->most_heap_bytes = process->heap_bytes;
        nx_note_site(caller);
        nx_heap_check_size();
    }
}

static void *take(size_t bytes, size_t alignment, bool zeroed, const void *caller)
{
    begin();
    void *memory = NULL;
    if (hc_setup.shares_heap) {
        memory = alignment > 1 ? memalign(alignment, bytes) : calloc(1, bytes);
    } else {
        hc_running->heap = hc_running->heap ? hc_running->heap : hc_heap_create(nx_self()->cache);
        memory = hc_heap_take(hc_running->heap, bytes, alignment, zeroed);
    }
    errno = memory ? errno : ENOMEM;
    end(memory ? (int64_t)bytes : 0, caller);
    return memory;
}

/* Null if the memory is the process's. */
static hc_heap_block *block_of(const void *memory, const void *caller)
{
    hc_heap_block *block = hc_heap_find(hc_running->heap, memory);
    if (block && block->given != memory) {
        nx_note_site(caller);
        hc_node_end(HC_REFUSED, 1,
                    block->given ? "freed an address that malloc did not return"
                                 : "freed the same memory twice");
    }
    if (block && hc_heap_is_overrun(block)) {
        nx_note_site(caller);
        warn_of_overrun(block);
    }
    return block;
}

NX_LIBC(size_t, malloc_usable_size, (void *memory))
{
    const hc_heap_block *block = hc_heap_find(hc_running->heap, memory);
    return block && block->given ? hc_heap_usable_bytes(block) : malloc_usable_size(memory);
}

/* The arena is the most that the node has had at once. */
#define DEFINE_MALLINFO(name, count)                                                               \
    NX_LIBC(struct name, name, (void))                                                             \
    {                                                                                              \
        const nx_process *process = nx_my_process();                                               \
        return (struct name){.arena = (count)process->most_heap_bytes,                             \
                             .uordblks = (count)process->heap_bytes,                               \
                             .fordblks = (count)(process->most_heap_bytes - process->heap_bytes)}; \
    }
DEFINE_MALLINFO(mallinfo, int)
DEFINE_MALLINFO(mallinfo2, size_t)

static void give(void *memory, const void *caller)
{
    hc_heap_block *block = block_of(memory, caller);
    if (nx_is_checked() && block) {
        nx_checker_free(memory, block->bytes, caller);
    }
    begin();
    size_t bytes = block ? block->bytes : 0;
    if (block) {
        hc_heap_give(hc_running->heap, block);
    } else {
        bytes = hc_setup.shares_heap ? malloc_usable_size(memory) : 0;
        free(memory);
    }
    end(-(int64_t)bytes, caller);
}

static void *resize(void *memory, size_t bytes, const void *caller)
{
    hc_heap_block *block = block_of(memory, caller);
    size_t old_bytes = block ? block->bytes : 0;
    if (block && bytes && hc_heap_resize(block, bytes)) {
        end((int64_t)bytes - (int64_t)old_bytes, caller);
        return memory;
    }
    size_t kept = nx_libc_malloc_usable_size(memory);
    int64_t *count = &nx_my_process()->heap_bytes;
    *count -= (int64_t)old_bytes; /* the two are not both the program's */
    void *moved = bytes || !memory ? take(bytes, 1, false, caller) : NULL;
    *count += (int64_t)old_bytes;
    if (moved && memory) {
        memcpy(moved, memory, kept < bytes ? kept : bytes);
    }
    if (moved || !bytes) {
        give(memory, caller);
    }
    return moved;
}

static size_t product(size_t count, size_t bytes)
{
    return __builtin_mul_overflow(count, bytes, &bytes) ? SIZE_MAX : bytes;
}

static size_t power_of_two_from(size_t least)
{
    size_t power = 1;
    while (power < least && power <= SIZE_MAX / 2) {
        power *= 2;
    }
    return power;
}

static char *copy_text(const char *text, size_t length, const void *caller)
{
    char *copy = take(length + 1, 1, true, caller);
    return copy ? memcpy(copy, text, length) : NULL;
}

static int take_aligned(void **memory, size_t alignment, size_t bytes, const void *caller)
{
    if (alignment < sizeof(void *) || alignment != power_of_two_from(alignment)) {
        return EINVAL;
    }
    *memory = take(bytes, alignment, false, caller);
    return *memory ? 0 : ENOMEM;
}

/* The C library would give the program's block to its own realloc. */
static ssize_t read_line(char **line, size_t *room, int delimiter, FILE *file, const void *caller)
{
    char *text = NULL;
    ssize_t length = getdelim(&text, &(size_t){0}, delimiter, file);
    size_t bytes = length < 0 ? 1 : (size_t)length + 1;
    char *place = *line && bytes <= *room ? *line : resize(*line, 2 * bytes, caller);
    if (place && (place != *line || bytes > *room)) {
        *room = 2 * bytes;
        *line = place;
    }
    if (place && length >= 0) {
        memcpy(place, text, bytes);
    }
    free(text);
    return place ? length : -1;
}

#define HERE __builtin_return_address(0)

/* clang-format off */
#define ROUTINES(EACH)                                                                             \
    EACH(void *, malloc, (size_t n), take(n, 1, false, HERE))                                      \
    EACH(void *, calloc, (size_t count, size_t n), take(product(count, n), 1, true, HERE))         \
    EACH(void *, valloc, (size_t n), take(n, PAGE_BYTES, false, HERE))                             \
    EACH(void *, memalign, (size_t unit, size_t n), take(n, power_of_two_from(unit), false, HERE)) \
    EACH(int, posix_memalign, (void **to, size_t unit, size_t n), take_aligned(to, unit, n, HERE)) \
    EACH(void *, realloc, (void *memory, size_t n), resize(memory, n, HERE))                       \
    EACH(void *, reallocarray, (void *memory, size_t count, size_t n),                             \
         resize(memory, product(count, n), HERE))                                                  \
    EACH(char *, strdup, (const char *text), copy_text(text, strlen(text), HERE))                  \
    EACH(char *, strndup, (const char *text, size_t n), copy_text(text, strnlen(text, n), HERE))   \
    EACH(ssize_t, getline, (char **line, size_t *n, FILE *file),                                   \
         read_line(line, n, '\n', file, HERE))                                                     \
    EACH(ssize_t, getdelim, (char **line, size_t *n, int delimiter, FILE *file),                   \
         read_line(line, n, delimiter, file, HERE))
/* clang-format on */

#define DEFINE(result, name, parameters, expression)                                               \
    NX_LIBC(result, name, parameters)                                                              \
    {                                                                                              \
        return expression;                                                                         \
    }
ROUTINES(DEFINE)

NX_LIBC(void, free, (void *memory))
{
    give(memory, HERE);
}
