#include "apps/nxlab/frame/exit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/support/folder.h"

/* The signal handler reads these, so each changes by one store. */
static _Atomic pid_t children[LAB_MAX_CHILDREN];
static _Atomic pid_t owner;
static const char *_Atomic scratch_folder;

static int output_error;

static void clean_up(void)
{
    for (size_t i = 0; i < LAB_MAX_CHILDREN; i++) {
        if (children[i] > 0) {
            kill(children[i], SIGTERM);
        }
    }
    for (size_t i = 0; i < LAB_MAX_CHILDREN; i++) {
        if (children[i] > 0) {
            waitpid(children[i], NULL, 0);
            children[i] = 0;
        }
    }
    if (scratch_folder && getpid() == owner) {
        /* NOLINTNEXTLINE(bugprone-signal-handler): it is written to be safe there. */
        hc_folder_remove(scratch_folder);
    }
}

static void end_by_exit(void)
{
    lab_flush();
    clean_up();
    if (output_error) {
        fprintf(stderr, "nxlab: cannot write to standard output: %s\n", strerror(output_error));
        _exit(1);
    }
}

static void end_by_signal(int number)
{
    static const char NEWS[] = "\nnxlab: interrupted before the results were complete\n";
    /* A child has this handler too, between its fork and its exec. */
    if (getpid() == owner) {
        clean_up();
        (void)!write(STDERR_FILENO, NEWS, sizeof NEWS - 1);
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* The write then fails, and is reported. Unlike SIG_IGN, a handler is not passed to children. */
static void let_write_fail(int number)
{
    (void)number;
}

void lab_exit_install(void)
{
    static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};
    owner = getpid();
    atexit(end_by_exit);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, let_write_fail);
    signal(SIGXFSZ, let_write_fail);
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        /* What nohup ignores stays ignored. */
        if (signal(ENDINGS[i], end_by_signal) == SIG_IGN) {
            signal(ENDINGS[i], SIG_IGN);
        }
    }
}

void lab_flush(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && !output_error) {
        output_error = errno ? errno : EIO;
    }
}

static _Noreturn void end_with(int status, char *message)
{
    lab_flush();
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

sigset_t lab_hold_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

void lab_exit_watch(size_t slot, pid_t child)
{
    children[slot] = child;
}

void lab_exit_remove(const char *folder)
{
    scratch_folder = folder;
}
