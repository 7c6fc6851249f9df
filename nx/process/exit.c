#include "nx/process/exit.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "nx/core/call.h"
#include "nx/core/handlers.h"
#include "nx/process/descriptors.h"
#include "nx/process/heap.h"

typedef struct nx_exit_handler {
    struct nx_exit_handler *next;
    hc_function routine;
    bool takes_status;
    void *argument;
} nx_exit_handler;

void nx_exit(int status)
{
    nx_process *process = nx_my_process();
    hc_copy *copy = &hc_running->copy;
    while (process->exit_handlers) {
        nx_exit_handler handler = *process->exit_handlers;
        free(process->exit_handlers);
        process->exit_handlers = handler.next;
        if (handler.takes_status) {
            ((void (*)(int, void *))handler.routine)(status, handler.argument);
        } else {
            ((void (*)(void *))handler.routine)(handler.argument);
        }
    }
    while (copy->destructor_count) {
        copy->destructors[--copy->destructor_count]();
    }
    nx_heap_check_blocks();
    hc_node_end(HC_EXITED, status & 0xFF, NULL);
}

void nx_exit_discard(nx_process *process)
{
    while (process->exit_handlers) {
        nx_exit_handler *next = process->exit_handlers->next;
        free(process->exit_handlers);
        process->exit_handlers = next;
    }
}

static void on_library_exit(int status, void *unused)
{
    (void)unused;
    if (hc_running) {
        nx_exit_catch_libraries();
        nx_exit(status);
    }
}

void nx_exit_catch_libraries(void)
{
    on_exit(on_library_exit, NULL);
}

static int add_exit_handler(hc_function routine, void *argument)
{
    nx_exit_handler *handler = hc_allocate(1, sizeof *handler);
    *handler = (nx_exit_handler){nx_my_process()->exit_handlers, routine, false, argument};
    nx_my_process()->exit_handlers = handler;
    return 0;
}

static int node_on_exit(hc_function routine, void *argument)
{
    add_exit_handler(routine, argument);
    nx_my_process()->exit_handlers->takes_status = true;
    return 0;
}

static void finalize_nothing(void *object)
{
    (void)object;
}

static noreturn void exit_at_once(int status)
{
    hc_node_finish(HC_EXITED, status & 0xFF, NULL);
}

static noreturn void node_abort(void)
{
    nx_note_site(__builtin_return_address(0));
    hc_node_end(HC_CRASHED, SIGABRT, "called abort");
}

static noreturn void fail_assertion(const char *condition)
{
    char text[256];
    snprintf(text, sizeof text, "failed the assertion %s", condition);
    nx_note_site(__builtin_return_address(0));
    hc_node_end(HC_CRASHED, SIGABRT, text);
}

static pid_t node_fork(void)
{
    nx_take_turn();
    nx_my_process()->has_children = true;
    pid_t child = fork();
    if (child == 0) {
        nx_handlers_defer();
        hc_running->forked = true;
        nx_descriptors_make_real();
    }
    return child;
}

static int node_system(const char *command)
{
    nx_take_turn();
    return system(command);
}

static FILE *node_popen(const char *command, const char *mode)
{
    nx_take_turn();
    return popen(command, mode);
}

static int node_pclose(FILE *file)
{
    nx_take_turn();
    return pclose(file);
}

const hc_import nx_exit_imports[] = {
    NX_REPLACE(exit, nx_exit),
    NX_REPLACE(_exit, exit_at_once),
    NX_REPLACE(_Exit, exit_at_once),
    NX_REPLACE(abort, node_abort),
    NX_REPLACE(__assert_fail, fail_assertion),
    NX_REPLACE(__cxa_atexit, add_exit_handler),
    NX_REPLACE(__cxa_finalize, finalize_nothing),
    NX_REPLACE(on_exit, node_on_exit),
    NX_REPLACE(popen, node_popen),
    NX_REPLACE(pclose, node_pclose),
    NX_REPLACE(fork, node_fork),
    NX_REPLACE(vfork, node_fork),
    NX_REPLACE(system, node_system),
    {0},
};
