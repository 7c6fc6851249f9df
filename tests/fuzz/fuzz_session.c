/* Links: apps/period/session.c hypercube/support/result_file.c hypercube/support/memory.c -ljansson */
/* The reader ends its command on bad input, and leaves the freeing to that end. So here `error`
 * jumps back, and Jansson allocates from an arena that each input starts afresh. */
#include <assert.h>
#include <error.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "apps/period/session.h"
#include "hypercube/model/machine.h"
#include "hypercube/support/memory.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static jmp_buf refused;
static int file;
static max_align_t arena[1 << 18];
static size_t arena_used;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void error(int status, int cause, const char *format, ...)
{
    (void)cause;
    assert(status == 2 && *format);
    longjmp(refused, 1);
}

static void *take(size_t bytes)
{
    size_t start = arena_used;
    arena_used += bytes / sizeof *arena + 1;
    return arena_used <= sizeof arena / sizeof *arena ? arena + start : NULL;
}

static void give(void *memory)
{
    (void)memory;
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    json_set_alloc_funcs(take, give);
    file = memfd_create("session", 0);
    char *path = hc_format("/proc/self/fd/%d", file);
    setenv("NXCUBE_SESSION", path, 1);
    free(path);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static period_session session;
    arena_used = 0;
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size) {
        abort();
    }
    if (!setjmp(refused) && period_session_read(&session)) {
        assert(session.name && session.nodes >= 1 && session.nodes <= HC_MAX_NODES);
        for (size_t i = 0; i < session.load_count; i++) {
            const period_load *load = &session.loads[i];
            assert(load->node >= PERIOD_ALL_NODES && load->node < session.nodes);
            assert(json_string_value(json_array_get(load->command, 0)));
        }
    }
    free(session.loads);
    return 0;
}
