#include "apps/nxrun/children.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/nxrun/debugger.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

enum {
    SPARE_DESCRIPTORS = 64,
    DESCRIPTORS_EACH = 2 /* its connection, and the one that tells of its end */
};

typedef struct {
    pid_t pid; /* 0 once it has been waited for */
    int descriptor;
    bool under_gdb;
} child;

struct nxrun_children {
    child *all;
    uint32_t count;
    uint32_t alive;
    int endings;
    rlim_t most_descriptors;
};

nxrun_children *nxrun_children_create(void)
{
    nxrun_children *self = hc_allocate(1, sizeof *self);
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    self->most_descriptors = limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    self->endings = epoll_create1(EPOLL_CLOEXEC);
    return self;
}

static int wait_for(nxrun_children *self, child *ending)
{
    int status = 0;
    while (waitpid(ending->pid, &status, 0) < 0 && errno == EINTR) {
    }
    close(ending->descriptor);
    ending->pid = 0;
    self->alive--;
    return status;
}

void nxrun_children_destroy(nxrun_children *self)
{
    for (uint32_t number = 0; number < self->count; number++) {
        if (self->all[number].pid) {
            wait_for(self, &self->all[number]);
        }
    }
    close(self->endings);
    free(self->all);
    free(self);
}

static int spawn(child *started, const char *endpoint, uint32_t number, bool is_32_bit)
{
    char *words[] = {hc_home_path(is_32_bit ? "32/nxboard" : "64/nxboard"),
                     hc_format("%s", endpoint), hc_format("%u", number),
                     hc_format("%d", started->under_gdb ? 0 : getpid()), NULL};
    int failure = started->under_gdb
                      ? nxrun_debugger_spawn(&started->pid, words)
                      : posix_spawn(&started->pid, words[0], NULL, NULL, words, environ);
    for (char **word = words; *word; word++) {
        free(*word);
    }
    return failure;
}

bool nxrun_children_start(nxrun_children *self, const char *endpoint, uint32_t number,
                          bool is_32_bit, bool under_gdb, hc_error *error)
{
    /* libzmq aborts if it runs out of descriptors. */
    if (SPARE_DESCRIPTORS + DESCRIPTORS_EACH * (self->alive + 1) > self->most_descriptors) {
        return hc_error_set(
            error,
            "a limit of %ju open files allows only %u processes; raise 'ulimit -n', "
            "or use fewer isolated nodes or boards",
            (uintmax_t)self->most_descriptors, self->alive);
    }
    child started = {.under_gdb = under_gdb};
    int failure = spawn(&started, endpoint, number, is_32_bit);
    if (failure) {
        return hc_error_set(error, "cannot start %s: %s", under_gdb ? "gdb" : "a board's process",
                            strerror(failure));
    }
    started.descriptor = (int)syscall(SYS_pidfd_open, started.pid, 0);
    self->all = hc_reallocate(self->all, number + 1, sizeof started);
    while (self->count < number) {
        self->all[self->count++] = (child){0};
    }
    self->all[self->count++] = started;
    self->alive++;
    struct epoll_event ending = {.events = EPOLLIN | EPOLLONESHOT, .data.u32 = number};
    return (started.descriptor >= 0 &&
            epoll_ctl(self->endings, EPOLL_CTL_ADD, started.descriptor, &ending) == 0) ||
           hc_error_set(error, "cannot watch a board's process: %s", strerror(errno));
}

void nxrun_children_kill(nxrun_children *self, uint32_t number)
{
    if (number < self->count && self->all[number].pid) {
        /* gdb has a terminal to put back in order. */
        kill(self->all[number].pid, self->all[number].under_gdb ? SIGTERM : SIGKILL);
    }
}

int nxrun_children_descriptor(const nxrun_children *self)
{
    return self->endings;
}

bool nxrun_children_reap(nxrun_children *self, uint32_t *number, hc_error *how)
{
    struct epoll_event ending;
    if (epoll_wait(self->endings, &ending, 1, 0) != 1) {
        return false;
    }
    *number = ending.data.u32;
    int status = wait_for(self, &self->all[*number]);
    if (WIFSIGNALED(status)) {
        hc_error_set(how, "was killed by signal %d (%s)", WTERMSIG(status),
                     strsignal(WTERMSIG(status)));
    } else {
        hc_error_set(how, "ended before its program did, with status %d", WEXITSTATUS(status));
    }
    return true;
}
