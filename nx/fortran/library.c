#include "nx/fortran/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/random.h"
#include "nx/libc/imports.h"
#include "nx/process/exit.h"
#include "nx/process/io.h"
#include "nx/process/paths.h"

enum {
    MOST_KEYS = 8,
    ERROR_STATUS = 2,
    SEED_DESCRIPTOR = INT_MAX,
    RESERVED_OFFSETS = 3 /* at the start of the offset table */
};

static const char SONAME[] = "libgfortran.so.5";

/* A process has too few thread keys to give each node real ones. */
typedef struct {
    void *values[MOST_KEYS];
    pthread_key_t count;
} thread_keys;

static struct {
    void *handle;
    char *base;
    char *variables;
    size_t variable_bytes;
    thread_keys keys;
    char *blank; /* an image that the constructors can run on */
    nx_fortran *resident;
    const hc_function *constructors;
    size_t constructor_count;
    const hc_function *destructors;
    size_t destructor_count;
} library;

NX_LIBRARY_SUBROUTINE(set_args, (int argc, char **argv), (argc, argv))

static size_t image_bytes(void)
{
    return library.variable_bytes + sizeof library.keys;
}

static void save(char *image)
{
    memcpy(mempcpy(image, library.variables, library.variable_bytes), &library.keys,
           sizeof library.keys);
}

void nx_fortran_enter(nx_fortran *self)
{
    if (library.resident == self) {
        return;
    }
    if (library.resident) {
        save(library.resident->image);
    }
    memcpy(library.variables, self->image, library.variable_bytes);
    memcpy(&library.keys, self->image + library.variable_bytes, sizeof library.keys);
    library.resident = self;
}

static int create_key(pthread_key_t *key, void (*destructor)(void *))
{
    (void)destructor;
    *key = library.keys.count++;
    return *key < MOST_KEYS ? 0 : EAGAIN;
}

static int delete_key(pthread_key_t key)
{
    library.keys.values[key] = NULL;
    return 0;
}

static void *value_of_key(pthread_key_t key)
{
    return library.keys.values[key];
}

static int set_key(pthread_key_t key, void *value)
{
    library.keys.values[key] = value;
    return 0;
}

/* A node has one thread, so it would wait for ever. */
static int lock(pthread_mutex_t *mutex)
{
    if (pthread_mutex_trylock(mutex) != 0) {
        hc_node_end(HC_REFUSED, 1,
                    "used a Fortran unit inside an I/O statement on the same unit, from a function "
                    "in its list or from a handler that ran while that function waited");
    }
    return 0;
}

static noreturn void refuse_thread(void)
{
    hc_node_end(HC_REFUSED, 1, "opened a Fortran unit with ASYNCHRONOUS, which a node cannot do");
}

/* RANDOM_NUMBER's first seed differs from node to node, but not from run to run. */
static int draw_seed(unsigned char *seed, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        seed[i] = (unsigned char)hc_random_mix((uint64_t)hc_running->address, i);
    }
    return 0;
}

static bool is_in_library(uintptr_t address)
{
    return address - (uintptr_t)library.base < (uintptr_t)(library.variables - library.base);
}

/* Built for a C library without getentropy, as conda-forge's is, it reads the seed from a file. */
static int open_file(const char *path, int flags, mode_t mode)
{
    bool is_seed = is_in_library((uintptr_t)path) && strcmp(path, "/dev/urandom") == 0;
    return is_seed ? SEED_DESCRIPTOR : nx_open(path, flags, mode);
}

static ssize_t read_file(int number, void *buffer, size_t bytes)
{
    if (number != SEED_DESCRIPTOR) {
        return nx_read(number, buffer, bytes);
    }
    draw_seed(buffer, bytes);
    return (ssize_t)bytes;
}

/* A backtrace would show the board's addresses, which change from run to run. */
static char *read_environment(const char *name)
{
    static char no[] = "n";
    return strcmp(name, "GFORTRAN_ERROR_BACKTRACE") == 0 ? no : getenv(name);
}

/* The handlers of -fbacktrace would take every node's crashes from the board. */
static sighandler_t handle_signal(int signal_number, sighandler_t handler)
{
    return is_in_library((uintptr_t)handler) ? SIG_DFL : signal(signal_number, handler);
}

/* The library ends with status 2 after an error, which nxrun would take for refused input. */
static noreturn void leave(int status)
{
    const nx_fortran *self = nx_self()->fortran;
    if (status == ERROR_STATUS && self && !self->chose_status) {
        hc_node_end(HC_REFUSED, 1, "had a Fortran runtime error");
    }
    nx_exit(status);
}

static const hc_import OWN_IMPORTS[] = {
    NX_REPLACE(pthread_key_create, create_key),
    NX_REPLACE(pthread_key_delete, delete_key),
    NX_REPLACE(pthread_getspecific, value_of_key),
    NX_REPLACE(pthread_setspecific, set_key),
    NX_REPLACE(pthread_mutex_lock, lock),
    NX_REPLACE(pthread_create, refuse_thread),
    NX_REPLACE(getentropy, draw_seed),
    NX_REPLACE(getenv, read_environment),
    NX_REPLACE(signal, handle_signal),
    NX_REPLACE(exit, leave),
    NX_REPLACE(open, open_file),
    NX_REPLACE(read, read_file),
    {0},
};

static void redirect(const hc_import *const *tables)
{
    hc_patches *patches = hc_patches_find(library.handle, tables);
    hc_patches_apply(patches, library.handle);
    free(patches);
}

static uintptr_t entry(intptr_t tag)
{
    return *hc_dynamic_entry(library.handle, tag);
}

/* The variables end the writable segment, after the offsets of the imported functions. */
static void find_variables(void)
{
    const ElfW(Ehdr) *header = (const void *)library.base;
    const ElfW(Phdr) *segment = (const void *)(library.base + header->e_phoff);
    while (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) {
        segment++;
    }
    char *first_page = library.base + (segment->p_vaddr & -(uintptr_t)getpagesize());
    char *end = library.base + segment->p_vaddr + segment->p_memsz;
    mprotect(first_page, (size_t)(end - first_page), PROT_READ | PROT_WRITE);
    size_t row_bytes = entry(DT_PLTREL) == DT_RELA ? sizeof(ElfW(Rela)) : sizeof(ElfW(Rel));
    library.variables = (char *)entry(DT_PLTGOT) +
                        (RESERVED_OFFSETS + entry(DT_PLTRELSZ) / row_bytes) * sizeof(void *);
    library.variable_bytes = (size_t)(end - library.variables);
}

static void destruct(void)
{
    for (size_t i = library.destructor_count; i > 0; i--) {
        library.destructors[i - 1]();
    }
}

/* The loader has run the constructors for the board. Undoing that gives the blank image, and the
 * loader must not undo it again when the board ends. */
static void take_over(void)
{
    library.handle = dlopen(SONAME, RTLD_NOW | RTLD_NODELETE);
    if (!library.handle) {
        hc_node_end(HC_REFUSED, 1, dlerror());
    }
    library.base = hc_load_address(library.handle);
    find_variables();
    library.constructors = (const void *)(library.base + entry(DT_INIT_ARRAY));
    library.constructor_count = entry(DT_INIT_ARRAYSZ) / sizeof(hc_function);
    library.destructors = (const void *)(library.base + entry(DT_FINI_ARRAY));
    library.destructor_count = entry(DT_FINI_ARRAYSZ) / sizeof(hc_function);
    *hc_dynamic_entry(library.handle, DT_FINI_ARRAYSZ) = 0;
    destruct();
    redirect((const hc_import *const[]){OWN_IMPORTS, nx_libc_imports(), NULL});
    library.blank = hc_allocate(1, image_bytes());
    save(library.blank);
}

static void start(void)
{
    if (!library.handle) {
        take_over();
    }
    nx_fortran *self = nx_self()->fortran = hc_allocate(1, sizeof *self + image_bytes());
    memcpy(self->image, library.blank, image_bytes());
    nx_fortran_enter(self);
    for (size_t i = 0; i < library.constructor_count; i++) {
        library.constructors[i]();
    }
    /* A main program in C would not. */
    library_set_args(nx_my_process()->argc, nx_my_process()->argv);
}

void nx_fortran_start(void)
{
    if (hc_needs_library(hc_running->copy.handle, SONAME)) {
        start();
    }
}

hc_function nx_fortran_routine(const char *name, hc_function *known)
{
    if (!nx_self()->fortran) {
        start();
    }
    if (!*known) {
        *(void **)known = dlsym(library.handle, name);
    }
    return *known;
}

void nx_fortran_finish(void)
{
    nx_fortran *self = nx_self()->fortran;
    if (self && !self->finished) {
        self->finished = true;
        destruct();
    }
}

void nx_fortran_discard(nx_fortran *self)
{
    if (library.resident == self) {
        library.resident = NULL;
    }
    free(self);
}
