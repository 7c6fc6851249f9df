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
#include "hypercube/describe/describe.h"
#include "hypercube/run/console.h"
#include "hypercube/run/run.h"

static void require(bool condition)
{
    if (!condition) {
        error(0, errno, "cannot explore");
        _exit(HC_STATUS_FAILURE);
    }
}

/* A file is read again from where the first run began. Anything else is read from its record,
 * which must not look like a file. */
static void use_streams_of_rerun(hc_run_config *options, const nxrun_outcome *first)
{
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (hc_console_input_bytes(options->in) < 0) {
        options->in = fmemopen((char *)nxrun_outcome_text(first, first->input.offset),
                               first->input.bytes, "r");
        require(options->in && dup2(nowhere, STDIN_FILENO) >= 0);
    }
    require(dup2(nowhere, STDOUT_FILENO) >= 0 && dup2(nowhere, STDERR_FILENO) >= 0);
}

static char *report_of(const hc_run_config *options, const hc_result *result)
{
    char *report = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&report, &bytes);
    hc_describe_result(&(hc_reader){hc_line_print, stream}, options, result);
    fclose(stream);
    return report;
}

static noreturn void perform(hc_run_config options, const nxrun_outcome *first,
                             const volatile sig_atomic_t *stop, int file)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (first) {
        use_streams_of_rerun(&options, first);
        options.quiet = true;
    }
    nxrun_recorder *recorder = nxrun_recorder_create(&options);
    hc_error reason;
    hc_result *result = hc_run(&options, stop, &reason);
    if (!result) {
        error(0, 0, "%s", reason.text);
        _exit(HC_STATUS_BAD_INPUT);
    }
    char *report = report_of(&options, result);
    fputs(report, stderr);
    if (*stop || (!first && result->breakage.text[0])) {
        _exit(HC_STATUS_FAILURE);
    }
    FILE *stream = fdopen(file, "w");
    nxrun_recorder_write(recorder, result, report, stream);
    require(fflush(stream) == 0 && !ferror(stream));
    _exit(HC_STATUS_SUCCESS);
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
    return WIFEXITED(ending) ? WEXITSTATUS(ending) : HC_STATUS_FAILURE;
}

const nxrun_outcome *nxrun_trial_run(const hc_run_config *options, const nxrun_outcome *first,
                                     const volatile sig_atomic_t *stop, hc_status *status)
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
    *status = (hc_status)wait_for(child, stop);
    lseek(STDIN_FILENO, input_start, SEEK_SET);
    size_t bytes = (size_t)lseek(file, 0, SEEK_END);
    const nxrun_outcome *outcome = NULL;
    /* A wild pointer can make a process end in any way. */
    if (*status == HC_STATUS_SUCCESS && bytes < sizeof *outcome) {
        *status = HC_STATUS_FAILURE;
    }
    if (*status == HC_STATUS_SUCCESS) {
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
