#include "apps/nxlab/frame/exit.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

typedef struct scratch_file {
    struct scratch_file *next;
    char *path;
} scratch_file;

/* The signal handler reads these, so each changes by one store. */
static _Atomic pid_t children[LAB_MAX_CHILDREN];
static scratch_file *_Atomic scratch_files;
static char *_Atomic scratch_folder;
static _Atomic pid_t owner;

static void clean_up(void)
{
    /* A child has this handler too, between its fork and its exec. */
    if (getpid() != owner) {
        return;
    }
    for (size_t i = 0; i < LAB_MAX_CHILDREN; i++) {
        if (children[i] > 0) {
            kill(children[i], SIGTERM);
        }
    }
    for (size_t i = 0; i < LAB_MAX_CHILDREN; i++) {
        if (children[i] > 0) {
            waitpid(children[i], NULL, 0);
        }
    }
    for (const scratch_file *file = scratch_files; file; file = file->next) {
        unlink(file->path);
    }
    if (scratch_folder) {
        rmdir(scratch_folder);
    }
}

static void end_by_signal(int number)
{
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

void lab_exit_install(void)
{
    static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    owner = getpid();
    atexit(clean_up);
    signal(SIGCHLD, SIG_DFL);
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        /* What nohup ignores stays ignored. */
        if (signal(ENDINGS[i], end_by_signal) == SIG_IGN) {
            signal(ENDINGS[i], SIG_IGN);
        }
    }
}

static _Noreturn void end_with(int status, char *message)
{
    fflush(stdout);
    fprintf(stderr, "nxlab: %s\n", message);
    free(message);
    exit(status);
}

void lab_refuse(const char *format, ...)
{
    char *message;
    LAB_FORMAT(message, format);
    end_with(2, message);
}

void lab_fail(const char *format, ...)
{
    char *message;
    LAB_FORMAT(message, format);
    end_with(1, message);
}

static void make_scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    char *folder = hc_format("%s/nxlab-XXXXXX", parent);
    if (!mkdtemp(folder)) {
        lab_fail("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
    }
    scratch_folder = folder;
}

const char *lab_scratch(const char *format, ...)
{
    if (!scratch_folder) {
        make_scratch_folder();
    }
    char *name;
    LAB_FORMAT(name, format);
    scratch_file *file = hc_allocate(1, sizeof *file);
    *file = (scratch_file){scratch_files, hc_format("%s/%s", scratch_folder, name)};
    scratch_files = file;
    free(name);
    return file->path;
}

void lab_exit_watch(size_t slot, pid_t child)
{
    children[slot] = child;
}
