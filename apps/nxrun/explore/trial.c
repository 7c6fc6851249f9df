#include "apps/nxrun/explore/trial.h"

#include <errno.h>
#include <error.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "apps/nxrun/explore/recorder.h"
#include "hypercube/describe/describe.h"
#include "hypercube/run/run.h"

static void require(bool condition)
{
    if (!condition) {
        error(0, errno, "cannot explore");
        _exit(HC_STATUS_FAILURE);
    }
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

static noreturn void perform(hc_run_config options, const volatile sig_atomic_t *stop, int file)
{
    options.quiet |= options.setup.rerun > 0;
    nxrun_recorder *recorder = nxrun_recorder_create(&options);
    hc_error reason;
    hc_result *result = hc_run(&options, stop, &reason);
    if (!result) {
        error(0, 0, "%s", reason.text);
        _exit(HC_STATUS_BAD_INPUT);
    }
    char *report = report_of(&options, result);
    fputs(report, stderr);
    if (*stop || (!options.setup.rerun && result->breakage.text[0])) {
        _exit(HC_STATUS_FAILURE);
    }
    FILE *stream = fdopen(file, "w");
    nxrun_recorder_write(recorder, result, report, stream);
    require(fflush(stream) == 0 && !ferror(stream));
    _exit(HC_STATUS_SUCCESS);
}

const nxrun_outcome *nxrun_trial_run(nxrun_reruns *reruns, int32_t number, hc_run_config options,
                                     const volatile sig_atomic_t *stop, hc_status *status)
{
    int file = memfd_create("outcome", MFD_CLOEXEC);
    require(file >= 0);
    pid_t child = nxrun_reruns_fork(reruns, number, &options);
    if (child == 0) {
        perform(options, stop, file);
    }
    *status = nxrun_reruns_wait(reruns, number, child, stop);
    size_t bytes = (size_t)lseek(file, 0, SEEK_END);
    const nxrun_outcome *outcome = NULL;
    /* A wild pointer can make a process end in any way. */
    if (*status == HC_STATUS_SUCCESS &&
        (bytes < sizeof *outcome || !nxrun_reruns_are_sound(reruns))) {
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
