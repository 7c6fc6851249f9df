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
} last;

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

static void *open_copy(int file, size_t bytes)
{
    int memory = memfd_create("node", MFD_CLOEXEC);
    if (memory < 0) {
        return NULL;
    }
    void *handle = NULL;
    if (sendfile(memory, file, NULL, bytes) == (ssize_t)bytes) {
        char path[128];
        spell_path(path, memory);
        handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    }
    close(memory);
    return handle;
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
    self->handle = in_place ? dlopen(path, RTLD_NOW | RTLD_LOCAL)
                            : open_copy(file, known ? last.file_bytes : (size_t)status.st_size);
    close(file);
    self->program = self->handle ? dlsym(self->handle, "nx_program") : NULL;
    if (!self->program) {
        const char *reason = dlerror();
        reason = reason ? reason : strerror(errno);
        if (strncmp(reason, "/proc/self", strlen("/proc/self")) == 0 && strchr(reason, ' ')) {
            reason = strchr(reason, ' ') + 1;
        }
        return hc_error_set(error, "cannot load %s: %s", path, reason);
    }
    if (self->program->abi > HC_PROGRAM_ABI) {
        return hc_error_set(error, "%s was built by a later release; rebuild it", path);
    }
    self->base = hc_load_address(self->handle);
    measure(self);
    take_destructors(self);
    if (!known) {
        free(last.patches);
        last.patches = hc_patches_find(self->handle, tables);
        last.status = status;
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
