#include "apps/nxrun/explore/trial.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/nxrun/explore/recorder.h"
#include "apps/nxrun/report.h"

static void require(bool condition)
{
    if (!condition) {
        error(0, errno, "cannot explore");
        _exit(NXRUN_FAILURE);
    }
}

/* A file is read again from where the first run began, and anything else from its record. */
static void use_streams_of_rerun(const nxrun_options *options, const nxrun_outcome *first)
{
    int input = options->setup.input_bytes < 0 ? memfd_create("input", MFD_CLOEXEC) : STDIN_FILENO;
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    const char *text = nxrun_outcome_text(first, first->input.offset);
    require((input == STDIN_FILENO ||
             pwrite(input, text, first->input.bytes, 0) == (ssize_t)first->input.bytes) &&
            dup2(input, STDIN_FILENO) >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0 &&
            dup2(nowhere, STDERR_FILENO) >= 0);
}

/* The caller frees it. */
static char *report_of(nxrun_run *run)
{
    char *report = NULL;
    size_t bytes = 0;
    FILE *terminal = stderr;
    nxrun_console_yield(run->console);
    stderr = open_memstream(&report, &bytes);
    nxrun_report(run);
    fclose(stderr);
    stderr = terminal;
    return report;
}

static noreturn void perform(nxrun_options options, const nxrun_outcome *first,
                             const volatile sig_atomic_t *stop, int file)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (first) {
        use_streams_of_rerun(&options, first);
        options.quiet = true;
    }
    nxrun_recorder *recorder = nxrun_recorder_create(&options);
    hc_error reason;
    nxrun_run *run = nxrun_run_perform(&options, stop, &reason);
    if (!run) {
        error(0, 0, "%s", reason.text);
        _exit(NXRUN_BAD_INPUT);
    }
    char *report = report_of(run);
    fputs(report, stderr);
    if (*stop || (!first && run->breakage.text[0])) {
        _exit(NXRUN_FAILURE);
    }
    FILE *stream = fdopen(file, "w");
    nxrun_recorder_write(recorder, run, report, stream);
    require(fflush(stream) == 0 && !ferror(stream));
    _exit(NXRUN_SUCCESS);
}

static int wait_for(pid_t child, const volatile sig_atomic_t *stop)
{
    int ending = 0;
    do {
        if (*stop) {
            kill(child, SIGTERM);
        }
    } while (waitpid(child, &ending, 0) < 0 && errno == EINTR);
    if (WIFSIGNALED(ending) && !*stop) {
        error(0, 0, "a run was killed by signal %d (%s)", WTERMSIG(ending),
              strsignal(WTERMSIG(ending)));
    }
    return WIFEXITED(ending) ? WEXITSTATUS(ending) : NXRUN_FAILURE;
}

const nxrun_outcome *nxrun_trial_run(const nxrun_options *options, const nxrun_outcome *first,
                                     const volatile sig_atomic_t *stop, nxrun_status *status)
{
    int file = memfd_create("outcome", MFD_CLOEXEC);
    require(file >= 0);
    signal(SIGCHLD, SIG_DFL);
    off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    pid_t child = fork();
    require(child >= 0);
    if (child == 0) {
        perform(*options, first, stop, file);
    }
    *status = (nxrun_status)wait_for(child, stop);
    lseek(STDIN_FILENO, input_start, SEEK_SET);
    size_t bytes = (size_t)lseek(file, 0, SEEK_END);
    const nxrun_outcome *outcome = NULL;
    /* A wild pointer can make a process end in any way. */
    if (*status == NXRUN_SUCCESS && bytes < sizeof *outcome) {
        *status = NXRUN_FAILURE;
    }
    if (*status == NXRUN_SUCCESS) {
        outcome = mmap(NULL, bytes, PROT_READ, MAP_SHARED, file, 0);
        require(outcome != MAP_FAILED);
    }
    close(file);
    return outcome;
}

void nxrun_trial_release(const nxrun_outcome *outcome)
{
    munmap((void *)outcome, outcome->bytes);
}
