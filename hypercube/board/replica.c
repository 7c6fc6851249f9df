#include "hypercube/board/replica.h"

#include <string.h>
#include <sys/mman.h>

#include "hypercube/board/import.h"

enum {
    PAGE_BYTES = 4096,
    PACKED_RELOCATIONS = 36 /* DT_RELR, which older headers lack */
};

_Static_assert(R_X86_64_64 == R_386_32 && R_X86_64_GLOB_DAT == R_386_GLOB_DAT &&
                   R_X86_64_JUMP_SLOT == R_386_JMP_SLOT && R_X86_64_RELATIVE == R_386_RELATIVE,
               "one list serves both word sizes");

static bool is_plain(void *unused, hc_relocation entry)
{
    (void)unused;
    bool is_address = entry.type == R_386_32 || entry.type == R_386_GLOB_DAT ||
                      entry.type == R_386_JMP_SLOT || entry.type == R_386_RELATIVE;
    return is_address && !(entry.import && (strstr(entry.import, "_Unwind_") == entry.import ||
                                            strstr(entry.import, "_personality_")));
}

bool hc_replica_is_possible(void *original)
{
    size_t count = 0;
    const ElfW(Phdr) *segments = hc_segments(original, &count);
    for (size_t i = 0; i < count; i++) {
        if (segments[i].p_type == PT_TLS) {
            return false;
        }
    }
    return !hc_dynamic_entry(original, DT_TEXTREL) &&
           !hc_dynamic_entry(original, PACKED_RELOCATIONS) &&
           hc_relocations_visit(original, is_plain, NULL);
}

static size_t whole_pages(size_t bytes)
{
    return (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

static bool map_segment(char *base, const ElfW(Phdr) * segment, int file)
{
    int access = PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                 (segment->p_flags & PF_X ? PROT_EXEC : 0);
    size_t lead = segment->p_vaddr % PAGE_BYTES;
    char *start = base + segment->p_vaddr - lead;
    size_t from_file = lead + segment->p_filesz;
    size_t mapped = whole_pages(from_file);
    size_t all = whole_pages(lead + segment->p_memsz);
    if ((mapped && mmap(start, mapped, access, MAP_PRIVATE | MAP_FIXED, file,
                        (off_t)(segment->p_offset - lead)) == MAP_FAILED) ||
        (all > mapped && mprotect(start + mapped, all - mapped, access) != 0)) {
        return false;
    }
    if (segment->p_memsz > segment->p_filesz) {
        memset(start + from_file, 0, mapped - from_file);
    }
    return true;
}

typedef struct {
    const char *from;
    char *to;
} move;

static bool relocate(void *context, hc_relocation entry)
{
    const move *self = context;
    uintptr_t word = 0;
    memcpy(&word, self->from + entry.offset, sizeof word);
    word += entry.import ? 0 : (uintptr_t)self->to - (uintptr_t)self->from;
    memcpy(self->to + entry.offset, &word, sizeof word);
    return true;
}

/* The code ends with its tables for unwinding, and no unwinder knows of a replica. */
static ElfW(Phdr) needed_of(const ElfW(Phdr) * segment, const ElfW(Phdr) * all, size_t count)
{
    ElfW(Phdr) needed = *segment;
    for (const ElfW(Phdr) *each = all; each < all + count && segment->p_flags & PF_X; each++) {
        if (each->p_type == PT_GNU_EH_FRAME &&
            each->p_vaddr - segment->p_vaddr < segment->p_memsz) {
            needed.p_filesz = needed.p_memsz = each->p_vaddr - segment->p_vaddr;
        }
    }
    return needed;
}

char *hc_replica_create(void *original, int file, size_t bytes)
{
    char *base = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (base == MAP_FAILED) {
        return NULL;
    }
    size_t count = 0;
    const ElfW(Phdr) *segments = hc_segments(original, &count);
    for (size_t i = 0; i < count; i++) {
        ElfW(Phdr) needed = needed_of(&segments[i], segments, count);
        if (needed.p_type == PT_LOAD && !map_segment(base, &needed, file)) {
            munmap(base, bytes);
            return NULL;
        }
    }
    hc_relocations_visit(original, relocate, &(move){hc_load_address(original), base});
    return base;
}
