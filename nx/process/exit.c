#include "nx/process/exit.h"

#include <signal.h>
#include <unistd.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"
#include "nx/checker/checker.h"
#include "nx/core/call.h"
#include "nx/core/handlers.h"
#include "nx/core/sites.h"
#include "nx/process/descriptors.h"
#include "nx/process/heap.h"

typedef struct nx_exit_handler {
    struct nx_exit_handler *next;
    hc_function routine;
    bool takes_status;
    void *argument;
} nx_exit_handler;

HC_APART void nx_exit(int status)
{
    nx_process *process = nx_my_process();
    hc_copy *copy = &hc_running->copy;
    NX_NOTE_FRAME();
    while (process->exit_handlers) {
        nx_exit_handler handler = *process->exit_handlers;
        free(process->exit_handlers);
        process->exit_handlers = handler.next;
        if (handler.takes_status) {
            NX_CALL_BACK(handler.routine, (uintptr_t)status, (uintptr_t)handler.argument);
        } else {
            NX_CALL_BACK(handler.routine, (uintptr_t)handler.argument);
        }
    }
    while (copy->destructor_count) {
        NX_CALL_BACK(copy->destructors[--copy->destructor_count], 0);
    }
    if (nx_is_checked() && status == 0) {
        nx_checker_exit();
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

NX_LIBC(int, __cxa_atexit, (hc_function routine, void *argument))
{
    nx_exit_handler *handler = hc_allocate(1, sizeof *handler);
    *handler = (nx_exit_handler){nx_my_process()->exit_handlers, routine, false, argument};
    nx_my_process()->exit_handlers = handler;
    return 0;
}

NX_LIBC(int, on_exit, (hc_function routine, void *argument))
{
    nx_libc___cxa_atexit(routine, argument);
    nx_my_process()->exit_handlers->takes_status = true;
    return 0;
}

NX_LIBC(void, __cxa_finalize, (void *object))
{
    (void)object;
}

NX_LIBC(noreturn void, _exit, (int status))
{
    hc_node_finish(HC_EXITED, status & 0xFF, NULL);
}

NX_LIBC(noreturn void, abort, (void))
{
    nx_abort("called abort");
}

NX_LIBC(noreturn void, __assert_fail, (const char *condition))
{
    char text[256];
    snprintf(text, sizeof text, "failed the assertion %s", condition);
    nx_abort(text);
}

NX_LIBC(pid_t, fork, (void))
{
    nx_take_turn();
    nx_my_process()->has_children = true;
    pid_t child = fork();
    nx_my_process()->unwaited_children += child > 0;
    if (child == 0) {
        nx_my_process()->has_nodes = false;
        nx_handlers_defer();
        hc_running->forked = true;
        nx_descriptors_make_real();
    }
    return child;
}

NX_LIBC(int, system, (const char *command))
{
    nx_take_turn();
    return system(command);
}

NX_LIBC(FILE *, popen, (const char *command, const char *mode))
{
    nx_take_turn();
    return popen(command, mode);
}

NX_LIBC(int, pclose, (FILE * file))
{
    nx_take_turn();
    return pclose(file);
}
