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

/* What is the same for every copy of the file that was loaded last. */
static struct {
    struct stat status;
    hc_patches *patches;
    size_t file_bytes; /* without symbols and debugging information */
    size_t pure_bytes; /* of the segment at its start, if that is code and never written */
    int first_copy;
} last = {.first_copy = -1};

static bool is_last(const struct stat *status)
{
    return last.patches && status->st_dev == last.status.st_dev &&
           status->st_ino == last.status.st_ino &&
           memcmp(&status->st_ctim, &last.status.st_ctim, sizeof status->st_ctim) == 0;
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
static void share_code(const hc_copy *self, int memory)
{
    size_t whole_pages = last.pure_bytes - last.pure_bytes % (size_t)getpagesize();
    if (mmap(self->base, last.pure_bytes, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED,
             last.first_copy, 0) != MAP_FAILED) {
        fallocate(memory, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, (off_t)whole_pages);
    }
}

static void remember(const hc_copy *self, const struct stat *status, int memory,
                     const hc_import *const *tables)
{
    const ElfW(Ehdr) *header = (const void *)self->base;
    const ElfW(Phdr) *segment = (const void *)(self->base + header->e_phoff);
    while (segment->p_type != PT_LOAD) {
        segment++;
    }
    bool pure = segment->p_flags == (PF_R | PF_X) && !hc_dynamic_entry(self->handle, DT_TEXTREL);
    last.pure_bytes = pure ? segment->p_filesz : 0;
    close(last.first_copy);
    last.first_copy = memory;
    free(last.patches);
    last.patches = hc_patches_find(self->handle, tables);
    last.status = *status;
}

static void measure(hc_copy *self)
{
    const ElfW(Ehdr) *header = (const void *)self->base;
    const ElfW(Phdr) *segments = (const void *)(self->base + header->e_phoff);
    for (size_t i = 0; i < header->e_phnum; i++) {
        if (segments[i].p_type == PT_LOAD) {
            self->total_bytes = segments[i].p_vaddr + segments[i].p_memsz;
            self->code_bytes = segments[i].p_flags & PF_X ? self->total_bytes : self->code_bytes;
            last.file_bytes = segments[i].p_offset + segments[i].p_filesz;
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
    return hc_error_set(error, "cannot load %s: %s", path, reason);
}

bool hc_copy_load(hc_copy *self, const char *path, bool in_place, const hc_import *const *tables,
                  hc_error *error)
{
    struct stat status = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return hc_error_set(error, "cannot load %s: %s", path, strerror(errno));
    }
    fstat(file, &status);
    bool known = is_last(&status);
    int memory = -1;
    size_t bytes = known ? last.file_bytes : (size_t)status.st_size;
    self->handle = in_place ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : open_copy(file, bytes, &memory);
    close(file);
    if (!find_program(self, path, error)) {
        close(memory);
        return false;
    }
    self->base = hc_load_address(self->handle);
    measure(self);
    take_destructors(self);
    if (known) {
        share_code(self, memory);
        close(memory);
    } else {
        remember(self, &status, memory, tables);
    }
    hc_patches_apply(last.patches, self->handle);
    return true;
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

void hc_copy_unload(void *handle)
{
    if (handle) {
        dlclose(handle);
    }
}
