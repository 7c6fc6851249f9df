/* A node's life on its board: loading, main, the switches, and the end. */
#include "nx/runtime/board.h"

#include <argz.h>
#include <errno.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/board/board.h"
#include "hypercube/support/memory.h"
#include "nx/blas/blas.h"
#include "nx/checker/checker.h"
#include "nx/core/callback.h"
#include "nx/core/clock.h"
#include "nx/core/handlers.h"
#include "nx/core/hollow.h"
#include "nx/core/messages.h"
#include "nx/core/processor.h"
#include "nx/fortran/library.h"
#include "nx/libc/imports.h"
#include "nx/process/descriptors.h"
#include "nx/process/directory.h"
#include "nx/process/exit.h"
#include "nx/process/heap.h"
#include "nx/process/settings.h"
#include "nx/process/streams.h"

typedef struct {
    nx_node node;
    nx_process process;
} whole_node;

enum {
    HOST_LINE_BYTES = 64,
    USUAL_STACK_BYTES = 1024
};

static const nx_float_state FRESH_FLOATS = {NX_SSE_MODES, NX_X87_MODES, 0};

static FILE *board_streams[NX_STANDARD_COUNT];

static void use_streams(FILE *const *streams)
{
    stdin = streams[STDIN_FILENO];
    stdout = streams[STDOUT_FILENO];
    stderr = streams[STDERR_FILENO];
}

static void prefetch(const void *start, size_t bytes)
{
#pragma GCC unroll 16
    for (size_t offset = 0; offset < bytes; offset += HOST_LINE_BYTES) {
        __builtin_prefetch((const char *)start + offset);
    }
}

static void expect(const hc_node *node)
{
    const whole_node *self = (const whole_node *)node;
    prefetch((const char *)node->stack.left.pointer - HOST_LINE_BYTES, USUAL_STACK_BYTES);
    prefetch(node->copy.base + node->site, 1);
    prefetch(node->copy.program, 1);
    prefetch(node->copy.base + node->copy.total_bytes - 1, 1);
    prefetch(self->node.cache, 1);
    prefetch(self->node.tickets, 3 * sizeof(nx_ticket));
    prefetch(self, offsetof(nx_node, misses));
    prefetch(&self->process.variables, sizeof(nx_variables));
}

static void enter(hc_node *node)
{
    const nx_variables *saved = &((whole_node *)node)->process.variables;
    use_streams(saved->streams);
    optarg = saved->option_argument;
    optind = saved->option_index;
    opterr = saved->option_errors;
    optopt = saved->option_letter;
    errno = saved->error_number;
    nx_floats_leave_usual(node->copy.handle ? saved->floats : FRESH_FLOATS);
    if (((nx_node *)node)->fortran) {
        nx_fortran_enter(((nx_node *)node)->fortran);
    }
}

static void leave(hc_node *node)
{
    nx_float_state floats = nx_floats_get();
    ((whole_node *)node)->process.variables =
        (nx_variables){{stdin, stdout, stderr}, optarg, optind, opterr, optopt, errno, floats};
    nx_floats_return_to_usual(floats);
    use_streams(board_streams);
    nx_directory_leave();
}

static void split_command(nx_process *process, const hc_node *node)
{
    char *end = node->command + node->command_bytes;
    process->argv = hc_allocate(argz_count(node->command, node->command_bytes) + 1, sizeof(char *));
    for (char *word = strchr(node->command, '\0') + 1; word < end; word += strlen(word) + 1) {
        process->argv[process->argc++] = word;
    }
    /* The variables move up by one, to leave a null after the arguments. */
    if (node->variable_count) {
        process->argc -= node->variable_count;
        char **first = process->argv + process->argc;
        process->environment =
            memmove(first + 1, first, (size_t)node->variable_count * sizeof *first);
        *first = NULL;
    }
}

/* The node must not be switched away from inside the dynamic loader. */
static void load(hc_node *node)
{
    static const hc_import NONE[] = {{0}};
    static bool loaded_before;
    static hc_error error;
    const hc_import *tables[] = {nx_checker_imports,
                                 nx_blas_checked_imports,
                                 nx_libc_imports(),
                                 nx_fortran_imports,
                                 hc_setup.hollow_bytes ? nx_hollow_imports : NONE,
                                 nx_blas_imports,
                                 NULL};
    hc_node_set_deadline(hc_node_now() + HC_TIME_LIMIT);
    bool in_place = hc_setup.alone && !loaded_before;
    loaded_before = true;
    if (!hc_copy_load(&node->copy, node->command, in_place, tables + (nx_is_checked() ? 0 : 2),
                      &error)) {
        hc_node_finish(HC_REFUSED, 1, error.text);
    }
    hc_copy_price(&node->copy, &hc_setup.machine, node->speed);
    nx_set_budget();
}

static void end_main(int status)
{
    nx_self()->frame = hc_running->stack.top;
    nx_exit(status);
}

static void run(hc_node *node)
{
    whole_node *self = (whole_node *)node;
    nx_process *process = self->node.process = &self->process;
    nx_tickets_init(&self->node);
    nx_messages_init();
    nx_descriptors_start();
    nx_streams_open_standard();
    optind = opterr = 1;
    optopt = '?';
    split_command(process, node);
    nx_settings_start();
    if (hc_setup.alone) {
        program_invocation_name = process->argv[0];
        program_invocation_short_name = basename(process->argv[0]);
    }
    load(node);
    nx_processor_start();
    if (nx_is_checked()) {
        nx_checker_start();
    }
    nx_heap_check_size();
    nx_fortran_start();
    hc_stack_trim(&node->stack);
    feclearexcept(FE_ALL_EXCEPT);
    errno = 0;
    const hc_program *program = node->copy.program;
    self->node.frame = node->stack.top;
    for (const hc_constructor *each = program->abi >= 2 ? program->first_constructor : NULL;
         each && each < program->end_of_constructors; each++) {
        NX_CALL_BACK(*each, (uintptr_t)process->argc, (uintptr_t)process->argv,
                     (uintptr_t)nx_environment());
    }
    hc_stack_run_main(node->stack.top - HC_MAIN_DEPTH_BYTES, program->main, process->argc,
                      process->argv, nx_environment(), end_main);
}

static void flush(hc_node *node)
{
    (void)node;
    nx_processor_report();
    nx_handlers_defer();
    nx_fortran_finish();
    nx_streams_flush();
}

static void release(hc_node *node)
{
    whole_node *self = (whole_node *)node;
    nx_fortran_discard(self->node.fortran);
    nx_streams_discard(&self->process);
    nx_descriptors_discard(&self->process);
    nx_directory_discard(&self->process);
    nx_exit_discard(&self->process);
    nx_settings_discard(&self->process);
    nx_processor_discard(&self->node);
    nx_checker_discard(&self->node);
    nx_tickets_free(&self->node);
    free(self->process.argv);
}

void nx_board_prepare(void)
{
    nx_descriptors_reserve();
}

void nx_board_open(void)
{
    static const hc_runtime runtime = {sizeof(whole_node),
                                       run,
                                       nx_tickets_complete,
                                       nx_tickets_keep,
                                       expect,
                                       enter,
                                       leave,
                                       flush,
                                       release};
    board_streams[STDIN_FILENO] = stdin;
    board_streams[STDOUT_FILENO] = stdout;
    board_streams[STDERR_FILENO] = stderr;
    nx_settings_fix();
    /* Thousands of nodes would use up the process's mappings, and fault the same pages in again. */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    nx_exit_catch_libraries();
    hc_board_init(&runtime);
}

hc_frame nx_board_step(hc_frame replies)
{
    return hc_board_step(replies);
}

void nx_board_forget(int32_t first, int32_t last)
{
    hc_board_forget(first, last);
}

void nx_board_serve(hc_wire *wire)
{
    nx_board_open();
    hc_board_serve(wire);
}
