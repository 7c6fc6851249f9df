#include "nx/process/exit.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "nx/core/call.h"
#include "nx/core/handlers.h"
#include "nx/fortran/library.h"
#include "nx/process/descriptors.h"
#include "nx/process/streams.h"

/* Above any that Linux gives, so that a signal to a node's pid can reach no real process. */
enum {
    FIRST_PID = 5000000
};

typedef struct nx_farewell {
    struct nx_farewell *next;
    void (*routine)(void *argument);
    void *argument;
} nx_farewell;

static noreturn void end(hc_ending ending, int code, const char *text)
{
    if (nx_self()->forked) {
        _exit(ending == HC_EXITED ? code : 1);
    }
    hc_node_finish(ending, code, text);
}

void nx_exit_as(hc_ending ending, int code, const char *text)
{
    uint32_t site = hc_running->site;
    nx_handlers_defer();
    nx_fortran_finish();
    nx_streams_flush();
    hc_running->site = site;
    end(ending, code, text);
}

void nx_exit(int status)
{
    nx_process *process = nx_my_process();
    hc_copy *copy = &hc_running->copy;
    while (process->farewells) {
        nx_farewell farewell = *process->farewells;
        free(process->farewells);
        process->farewells = farewell.next;
        farewell.routine(farewell.argument);
    }
    while (copy->destructor_count) {
        copy->destructors[--copy->destructor_count]();
    }
    nx_exit_as(HC_EXITED, status & 0xFF, NULL);
}

void nx_exit_discard(nx_process *process)
{
    while (process->farewells) {
        nx_farewell *next = process->farewells->next;
        free(process->farewells);
        process->farewells = next;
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

static int add_farewell(void (*routine)(void *), void *argument, void *object)
{
    (void)object;
    nx_farewell *farewell = hc_allocate(1, sizeof *farewell);
    *farewell = (nx_farewell){nx_my_process()->farewells, routine, argument};
    nx_my_process()->farewells = farewell;
    return 0;
}

static void finalize_nothing(void *object)
{
    (void)object;
}

static noreturn void exit_at_once(int status)
{
    end(HC_EXITED, status & 0xFF, NULL);
}

static noreturn void node_abort(void)
{
    nx_note_site(__builtin_return_address(0));
    end(HC_CRASHED, SIGABRT, "called abort");
}

static noreturn void fail_assertion(const char *condition)
{
    char text[256];
    snprintf(text, sizeof text, "failed the assertion %s", condition);
    nx_note_site(__builtin_return_address(0));
    end(HC_CRASHED, SIGABRT, text);
}

static pid_t node_getpid(void)
{
    return nx_self()->forked ? getpid() : FIRST_PID + hc_running->address;
}

static bool is_fatal(int signal_number)
{
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 &&
           (action.sa_handler == SIG_DFL || signal_number == SIGINT) && signal_number != SIGCHLD &&
           signal_number != SIGCONT && signal_number != SIGURG && signal_number != SIGWINCH;
}

/* A signal to the process group is for the job, never for the user's shell. */
static int node_kill(pid_t pid, int signal_number)
{
    nx_note_site(__builtin_return_address(0));
    if (pid > 0 && pid != node_getpid()) {
        return kill(pid, signal_number);
    }
    if (!is_fatal(signal_number)) {
        return raise(signal_number);
    }
    char text[64];
    snprintf(text, sizeof text, "killed %s with signal %d", pid > 0 ? "itself" : "the job",
             signal_number);
    nx_exit_as(pid > 0 ? HC_CRASHED : HC_ABORTED, signal_number, text);
}

static int node_killpg(pid_t group, int signal_number)
{
    (void)group;
    return node_kill(0, signal_number);
}

static int node_raise(int signal_number)
{
    nx_note_site(__builtin_return_address(0));
    return node_kill(node_getpid(), signal_number);
}

static pid_t node_fork(void)
{
    nx_take_turn();
    pid_t child = fork();
    if (child == 0) {
        nx_handlers_defer();
        nx_self()->forked = true;
        nx_descriptors_make_real();
    }
    return child;
}

static int node_system(const char *command)
{
    nx_take_turn();
    return system(command);
}

const hc_import nx_exit_imports[] = {
    NX_REPLACE(exit, nx_exit),
    NX_REPLACE(_exit, exit_at_once),
    NX_REPLACE(_Exit, exit_at_once),
    NX_REPLACE(abort, node_abort),
    NX_REPLACE(__assert_fail, fail_assertion),
    NX_REPLACE(__cxa_atexit, add_farewell),
    NX_REPLACE(__cxa_finalize, finalize_nothing),
    NX_REPLACE(getpid, node_getpid),
    NX_REPLACE(kill, node_kill),
    NX_REPLACE(killpg, node_killpg),
    NX_REPLACE(raise, node_raise),
    NX_REPLACE(fork, node_fork),
    NX_REPLACE(vfork, node_fork),
    NX_REPLACE(system, node_system),
    {0},
};
