#include "hypercube/run/children.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/run/debugger.h"
#include "hypercube/run/stop.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

enum {
    SPARE_DESCRIPTORS = 64
};

typedef struct {
    pid_t pid; /* 0 once it has been waited for */
    bool under_gdb;
} child;

struct hc_children {
    child *all;
    uint32_t count;
    uint32_t alive;
    uint32_t next_to_ask; /* of a search for those that have ended */
    rlim_t most_descriptors;
};

static int endings;

static void on_ending(int unused)
{
    (void)unused;
    int cause = errno;
    eventfd_write(endings, 1);
    errno = cause;
}

hc_children *hc_children_create(void)
{
    hc_children *self = hc_allocate(1, sizeof *self);
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    self->most_descriptors = limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    endings = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_ending, .sa_flags = SA_RESTART}, NULL);
    return self;
}

void hc_children_destroy(hc_children *self)
{
    for (uint32_t number = 0; number < self->count; number++) {
        pid_t pid = self->all[number].pid;
        while (pid && waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    signal(SIGCHLD, SIG_DFL);
    close(endings);
    free(self->all);
    free(self);
}

/* A sanitizer's library must be the first that a process loads. It aborts, so that the board can
 * say where. */
static int spawn(child *started, const char *endpoint, hc_plug plug, uint32_t number,
                 const hc_executable *program)
{
    const char *wanted = getenv("ASAN_OPTIONS");
    char *all[] = {
        hc_format("/usr/bin/env"),
        hc_format("LD_PRELOAD=%s", program->sanitizer ? program->sanitizer : ""),
        hc_format("ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:%s", wanted ? wanted : ""),
        hc_home_path(program->is_32_bit ? "32/nxboard" : "64/nxboard"),
        endpoint ? hc_format("%s", endpoint) : hc_format("%d,%d", plug.common, plug.slot),
        hc_format("%u", number),
        hc_format("%d", started->under_gdb ? 0 : getpid()),
        NULL};
    char **words = program->sanitizer ? all : all + 3;
    posix_spawn_file_actions_t kept;
    posix_spawn_file_actions_init(&kept);
    if (!endpoint) {
        posix_spawn_file_actions_adddup2(&kept, plug.common, plug.common);
        posix_spawn_file_actions_adddup2(&kept, plug.slot, plug.slot);
    }
    int failure = started->under_gdb
                      ? hc_debugger_spawn(&started->pid, words)
                      : posix_spawn(&started->pid, words[0], &kept, NULL, words, environ);
    posix_spawn_file_actions_destroy(&kept);
    for (char **word = all; *word; word++) {
        free(*word);
    }
    return failure;
}

static void add(hc_children *self, uint32_t number, child started)
{
    self->all = hc_reallocate(self->all, number + 1, sizeof started);
    while (self->count < number) {
        self->all[self->count++] = (child){0};
    }
    self->all[self->count++] = started;
    self->alive++;
}

bool hc_children_start(hc_children *self, const char *endpoint, hc_plug plug, uint32_t number,
                       const hc_executable *program, bool under_gdb, hc_error *error)
{
    /* libzmq aborts if it runs out of descriptors. */
    if (endpoint && SPARE_DESCRIPTORS + self->alive >= self->most_descriptors) {
        return hc_error_set(
            error,
            "a limit of %ju open files allows only %u processes; raise 'ulimit -n', "
            "or use fewer isolated nodes or boards",
            (uintmax_t)self->most_descriptors, self->alive);
    }
    child started = {.under_gdb = under_gdb};
    int failure = spawn(&started, endpoint, plug, number, program);
    if (failure) {
        return hc_error_set(error, "cannot start %s: %s", under_gdb ? "gdb" : "a board's process",
                            strerror(failure));
    }
    add(self, number, started);
    return true;
}

/* The new process takes signals as one that was started afresh does. */
pid_t hc_children_fork(hc_children *self, uint32_t number)
{
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid > 0) {
        add(self, number, (child){.pid = pid});
    } else if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(1);
        }
        hc_stop_release();
        signal(SIGCHLD, SIG_DFL);
        signal(SIGINT, SIG_IGN);
    }
    return pid;
}

void hc_children_kill(hc_children *self, uint32_t number)
{
    if (number < self->count && self->all[number].pid) {
        /* gdb has a terminal to put back in order. */
        kill(self->all[number].pid, self->all[number].under_gdb ? SIGTERM : SIGKILL);
    }
}

int hc_children_descriptor(void)
{
    return endings;
}

static bool find_ended(hc_children *self, uint32_t *number, int *status)
{
    eventfd_t signals = 0;
    if (eventfd_read(endings, &signals) == 0) {
        self->next_to_ask = 0;
    }
    while (self->next_to_ask < self->count) {
        *number = self->next_to_ask++;
        child *asked = &self->all[*number];
        if (asked->pid && waitpid(asked->pid, status, WNOHANG) > 0) {
            asked->pid = 0;
            self->alive--;
            return true;
        }
    }
    return false;
}

bool hc_children_reap(hc_children *self, uint32_t *number, hc_error *how)
{
    int status = 0;
    if (!find_ended(self, number, &status)) {
        return false;
    }
    if (WIFSIGNALED(status)) {
        hc_error_set(how, "was killed by signal %d (%s)", WTERMSIG(status),
                     strsignal(WTERMSIG(status)));
    } else {
        hc_error_set(how, "ended before its program did, with status %d", WEXITSTATUS(status));
    }
    return true;
}
