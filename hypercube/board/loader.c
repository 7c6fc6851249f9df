#include "hypercube/board/loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hypercube/board/replica.h"
#include "hypercube/support/memory.h"

/* What is the same for every copy of one file. It lasts as long as the process. */
typedef struct source {
    struct source *next;
    struct stat status;
    hc_patches *patches;
    size_t file_bytes; /* without symbols and debugging information */
    size_t pure_bytes; /* of the segment at its start, if that is code and never written */
    int first_file;    /* the first copy's */
    hc_copy original;  /* of replicas; its handle is null if there can be none */
} source;

static source *sources;

static source *find_source(const struct stat *status)
{
    source *each = sources;
    while (each &&
           (status->st_dev != each->status.st_dev || status->st_ino != each->status.st_ino ||
            memcmp(&status->st_ctim, &each->status.st_ctim, sizeof status->st_ctim) != 0)) {
        each = each->next;
    }
    return each;
}

/* dlopen recognises a path that it has seen, and descriptors are reused. So each copy gets its
 * own spelling of the path: its number in binary, as "/" and "/.". */
static void spell_path(char *path, int descriptor)
{
    static uint32_t copies;
    path = stpcpy(path, "/proc/self");
    for (uint32_t bits = ++copies; bits; bits >>= 1) {
        path = stpcpy(path, bits & 1 ? "/." : "/");
    }
    sprintf(path, "/fd/%d", descriptor);
}

/* Leaves the copy's own file in `*memory`. */
static void *open_copy(int file, size_t bytes, int *memory)
{
    *memory = memfd_create("node", MFD_CLOEXEC);
    if (*memory < 0 || sendfile(*memory, file, NULL, bytes) != (ssize_t)bytes) {
        return NULL;
    }
    char path[128];
    spell_path(path, *memory);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

/* All copies run the first one's code, which saves memory, and room in the host's caches. */
static void share_code(const hc_copy *self, const source *from, int memory)
{
    size_t whole_pages = from->pure_bytes - from->pure_bytes % (size_t)getpagesize();
    if (mmap(self->base, from->pure_bytes, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED,
             from->first_file, 0) != MAP_FAILED) {
        fallocate(memory, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, (off_t)whole_pages);
    }
}

static source *add_source(const hc_copy *first, const struct stat *status, int memory,
                          const hc_import *const *tables)
{
    source *added = hc_allocate(1, sizeof *added);
    *added = (source){.next = sources,
                      .status = *status,
                      .patches = hc_patches_find(first->handle, tables),
                      .first_file = memory};
    size_t count = 0;
    const ElfW(Phdr) *segments = hc_segments(first->handle, &count);
    for (const ElfW(Phdr) *each = segments; each < segments + count; each++) {
        if (each->p_type == PT_LOAD) {
            added->file_bytes = each->p_offset + each->p_filesz;
        }
        if (each->p_type == PT_LOAD && !each->p_vaddr && each->p_flags == (PF_R | PF_X) &&
            !hc_dynamic_entry(first->handle, DT_TEXTREL)) {
            added->pure_bytes = each->p_filesz;
        }
    }
    /* Before ABI 2, the dynamic loader has run the constructors. */
    if (memory >= 0 && first->program->abi >= 2 && hc_replica_is_possible(first->handle)) {
        added->original = *first;
    }
    return sources = added;
}

static void measure(hc_copy *self)
{
    size_t count = 0;
    const ElfW(Phdr) *segments = hc_segments(self->handle, &count);
    for (size_t i = 0; i < count; i++) {
        if (segments[i].p_type == PT_LOAD) {
            self->total_bytes = segments[i].p_vaddr + segments[i].p_memsz;
            self->code_bytes = segments[i].p_flags & PF_X ? self->total_bytes : self->code_bytes;
        }
    }
}

/* Destructors are the node's to run when it ends, so the loader is told that there are none. */
static void take_destructors(hc_copy *self)
{
    uintptr_t *bytes = hc_dynamic_entry(self->handle, DT_FINI_ARRAYSZ);
    if (bytes) {
        self->destructors = (void *)(self->base + *hc_dynamic_entry(self->handle, DT_FINI_ARRAY));
        self->destructor_count = *bytes / sizeof(hc_function);
        *bytes = 0;
    }
}

static bool find_program(hc_copy *self, const char *path, hc_error *error)
{
    self->program = self->handle ? dlsym(self->handle, "nx_program") : NULL;
    if (self->program) {
        return self->program->abi <= HC_PROGRAM_ABI ||
               hc_error_set(error, "%s was built by a later release; rebuild it", path);
    }
    const char *reason = dlerror();
    reason = reason ? reason : strerror(errno);
    if (strncmp(reason, "/proc/self", strlen("/proc/self")) == 0 && strchr(reason, ' ')) {
        reason = strchr(reason, ' ') + 1;
    }
    hc_error_set(error, "cannot load %s: %s", path, reason);
    return false;
}

/* Returns the copy's source, which is `known` unless that is null; or null after a failure. */
static source *open_with_loader(hc_copy *self, const char *path, bool in_place, source *known,
                                const hc_import *const *tables, hc_error *error)
{
    struct stat status = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        hc_error_set(error, "cannot load %s: %s", path, strerror(errno));
        return NULL;
    }
    fstat(file, &status);
    int memory = -1;
    size_t bytes = known ? known->file_bytes : (size_t)status.st_size;
    self->handle = in_place ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : open_copy(file, bytes, &memory);
    close(file);
    if (!find_program(self, path, error)) {
        close(memory);
        return NULL;
    }
    self->base = hc_load_address(self->handle);
    measure(self);
    take_destructors(self);
    if (known) {
        share_code(self, known, memory);
        close(memory);
    } else {
        known = add_source(self, &status, memory, tables);
    }
    hc_patches_apply(known->patches, self->handle);
    return known;
}

/* Where a replica has what its original has at `address`. */
static void *moved(const hc_copy *self, const void *address)
{
    uintptr_t offset = (uintptr_t)address - (uintptr_t)hc_load_address(self->handle);
    return offset < self->total_bytes ? self->base + offset : (void *)address;
}

static bool replicate(hc_copy *self, const source *from, const char *path, hc_error *error)
{
    const hc_copy *original = &from->original;
    char *base = hc_replica_create(original->handle, from->first_file, original->total_bytes);
    if (!base) {
        *self = (hc_copy){0};
        return hc_error_set(error, "cannot load %s: %s", path, strerror(errno));
    }
    *self = *original;
    self->base = base;
    self->is_replica = true;
    self->program = moved(self, original->program);
    self->destructors = moved(self, original->destructors);
    return true;
}

bool hc_copy_load(hc_copy *self, const char *path, bool in_place, const hc_import *const *tables,
                  hc_error *error)
{
    struct stat status;
    source *from = stat(path, &status) == 0 ? find_source(&status) : NULL;
    if (!from || !from->original.handle) {
        from = open_with_loader(self, path, in_place, from, tables, error);
    }
    return from && (!from->original.handle || replicate(self, from, path, error));
}

void *hc_copy_symbol(const hc_copy *self, const char *name)
{
    return moved(self, dlsym(self->handle, name));
}

void hc_copy_price(const hc_copy *self, const hc_machine *machine, double speed)
{
    const hc_program *program = self->program;
    for (const hc_meter_unit *unit = program->first_unit; unit < program->end_of_units; unit++) {
        for (size_t row = 0; row < unit->rows; row++) {
            const uint32_t *counts = &unit->counts[row * unit->classes];
            double cost = 0;
            for (size_t class = 0; class < unit->classes && class < HC_OP_COUNT; class ++) {
                cost += (double)counts[class] * (double)machine->operation_time[class];
            }
            unit->costs[row] = hc_time_round(cost / speed);
        }
    }
}

void hc_copy_unload(hc_copy *self)
{
    if (self->is_replica) {
        munmap(self->base, self->total_bytes);
    } else if (self->handle) {
        dlclose(self->handle);
    }
    *self = (hc_copy){0};
}
