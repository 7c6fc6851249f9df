/* How long a buffer really is. The heap knows its blocks, the program's symbols give its static
 * variables, and the meter speaks up for a local one. */
#include "nx/checker/lengths.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "nx/checker/report.h"
#include "nx/checker/transfers.h"

typedef struct {
    uintptr_t start; /* from the program's base */
    size_t bytes;
} variable;

typedef struct symbols {
    struct symbols *next;
    char *path;
    variable *all; /* by start, then by length */
    size_t count;
} symbols;

static int compare_variables(const void *first, const void *second)
{
    const variable *one = first;
    const variable *other = second;
    return one->start != other->start ? (one->start > other->start) - (one->start < other->start)
                                      : (one->bytes > other->bytes) - (one->bytes < other->bytes);
}

static bool lies_within(size_t file_bytes, uint64_t offset, uint64_t bytes)
{
    return offset <= file_bytes && bytes <= file_bytes - offset;
}

static void read_symbols(symbols *self, const char *file, size_t bytes)
{
    const ElfW(Ehdr) *header = (const void *)file;
    if (bytes < sizeof *header ||
        !lies_within(bytes, header->e_shoff, header->e_shnum * sizeof(ElfW(Shdr)))) {
        return;
    }
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB || !lies_within(bytes, table->sh_offset, table->sh_size)) {
            continue;
        }
        const ElfW(Sym) *list = (const void *)(file + table->sh_offset);
        for (const ElfW(Sym) *each = list; each < list + table->sh_size / sizeof *each; each++) {
            if (ELF32_ST_TYPE(each->st_info) == STT_OBJECT && each->st_size) {
                self->all = hc_grow(self->all, self->count, sizeof *self->all);
                self->all[self->count++] = (variable){each->st_value, each->st_size};
            }
        }
    }
    if (self->count) {
        qsort(self->all, self->count, sizeof *self->all, compare_variables);
    }
}

/* They last as long as the board. A stripped program has none. */
static const symbols *symbols_of(const char *path)
{
    static symbols *known;
    for (const symbols *each = known; each; each = each->next) {
        if (strcmp(each->path, path) == 0) {
            return each;
        }
    }
    symbols *self = hc_allocate(1, sizeof *self);
    *self = (symbols){known, .path = hc_format("%s", path)};
    known = self;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    size_t bytes = (size_t)lseek(descriptor, 0, SEEK_END);
    char *file = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (file != MAP_FAILED) {
        read_symbols(self, file, bytes);
        munmap(file, bytes);
    }
    close(descriptor);
    return self;
}

void nx_checker_find_variables(void)
{
    nx_self()->checker->symbols = symbols_of(hc_running->command);
}

/* SIZE_MAX if that is not known. */
static size_t room_at(const char *address)
{
    const symbols *program = nx_self()->checker->symbols;
    uintptr_t offset = (uintptr_t)address - (uintptr_t)hc_running->copy.base;
    if (offset >= hc_running->copy.total_bytes) {
        const hc_heap_block *block = hc_heap_find(hc_running->heap, address);
        size_t into = block && block->given ? (size_t)(address - block->given) : SIZE_MAX;
        return block && into <= block->bytes ? block->bytes - into : SIZE_MAX;
    }
    size_t low = 0;
    for (size_t high = program->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (program->all[middle].start <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const variable *found = low ? &program->all[low - 1] : NULL;
    return found && offset - found->start < found->bytes ? found->start + found->bytes - offset
                                                         : SIZE_MAX;
}

static void report_length(nx_place_in_code place, int64_t bytes, int64_t room)
{
    nx_checker_report(place, 0, "gave a length of %lld bytes for a buffer of %lld",
                      (long long)bytes, (long long)room);
}

/* A request may carry along the room in which its reply is awaited, so only its start is read. */
void nx_checker_buffer(const void *buffer, int32_t bytes, nx_use use)
{
    size_t room = bytes > 0 ? room_at(buffer) : SIZE_MAX;
    if ((size_t)bytes > room) {
        report_length(nx_checker_this_call(), bytes, (int64_t)room);
    }
    if (bytes > 0) {
        nx_checker_touch_by(NULL, buffer, use == NX_WRITES ? (size_t)bytes : 1, use);
    }
}

void nx_meter_too_long(int64_t bytes, int64_t room)
{
    if (nx_is_checked()) {
        report_length(nx_checker_place_of(__builtin_return_address(0)), bytes, hc_later(0, room));
    }
}
