#include "apps/nxlab/frame/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

/* Signals are held until its removal is arranged. */
static char *make_folder(void)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    char *folder = hc_format("%s/nxlab-XXXXXX", parent);
    sigset_t before = lab_hold_signals();
    if (!mkdtemp(folder)) {
        lab_fail("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
    }
    lab_exit_remove(folder);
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

const char *lab_scratch_text(const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    int file = memfd_create("nxlab", MFD_CLOEXEC);
    if (file < 0 || dprintf(file, "%s", text) < 0) {
        lab_fail("cannot write a scratch file: %s", strerror(errno));
    }
    free(text);
    return hc_format("/proc/%d/fd/%d", getpid(), file);
}
