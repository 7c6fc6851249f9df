/* A killed process can remove nothing, so a second one does it. This sweeper reads a pipe that
 * only nxlab holds open, and wakes when nxlab closes it or dies. */
#include "apps/nxlab/frame/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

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

static _Noreturn void sweep(const char *folder, int lifeline)
{
    setsid();
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    char byte;
    while (read(STDIN_FILENO, &byte, 1) > 0) {
    }
    /* After a kill -9 the runs are still ending, and may add files. */
    for (int i = 0; i < MAX_SWEEPS && access(folder, F_OK) == 0; i++) {
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    }
    _exit(0);
}

/* Signals are held until the sweeper is in place, and it holds them for good. */
static char *make_folder(void)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    char *folder = hc_format("%s/nxlab-XXXXXX", parent);
    sigset_t before = lab_hold_signals();
    if (!mkdtemp(folder)) {
        lab_fail("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
    }
    int ends[2];
    pid_t sweeper = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (sweeper < 0) {
        int cause = errno;
        rmdir(folder);
        lab_fail("cannot start a process: %s", strerror(cause));
    }
    if (sweeper == 0) {
        sweep(folder, ends[0]);
    }
    close(ends[0]);
    lab_exit_await(sweeper, ends[1]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    setenv("TMPDIR", folder, 1);
    return folder;
}

const char *lab_scratch(const char *format, ...)
{
    static char *folder;
    folder = folder ? folder : make_folder();
    char *name;
    LAB_FORMAT(name, format);
    char *path = hc_format("%s/%s", folder, name);
    free(name);
    return path;
}
