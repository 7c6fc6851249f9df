#include "hypercube/support/sweeper.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 8,
    MAX_SWEEPS = 10
};

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

static _Noreturn void sweep(const char *path, int lifeline)
{
    setsid();
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    char byte;
    while (read(STDIN_FILENO, &byte, 1) > 0) {
    }
    /* After a kill -9 other processes are still ending, and may add files. */
    for (int i = 0; i < MAX_SWEEPS && access(path, F_OK) == 0; i++) {
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    }
    _exit(0);
}

/* The sweeper holds every signal for good. */
bool hc_sweeper_start(hc_sweeper *self, const char *path)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pid_t pid = fork();
    if (pid == 0) {
        sweep(path, ends[0]);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    if (pid < 0) {
        close(ends[1]);
        return false;
    }
    *self = (hc_sweeper){pid, ends[1]};
    return true;
}

void hc_sweeper_finish(hc_sweeper *self)
{
    if (self->pid) {
        close(self->lifeline);
        while (waitpid(self->pid, NULL, 0) < 0 && errno == EINTR) {
        }
        self->pid = 0;
    }
}

void hc_sweeper_dismiss(hc_sweeper *self)
{
    int cause = errno;
    if (self->pid) {
        kill(self->pid, SIGKILL);
    }
    hc_sweeper_finish(self);
    errno = cause;
}
