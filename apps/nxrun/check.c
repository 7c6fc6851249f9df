#include "apps/nxrun/check.h"

#include <error.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "apps/nxrun/reruns.h"
#include "hypercube/describe/mistakes.h"
#include "hypercube/run/run.h"
#include "hypercube/run/stop.h"

enum {
    NEEDS_BUFFERS = HC_STATUS_DEADLOCK
};

/* The status of the rerun's process. */
static int run_unbuffered(hc_run_config *config, hc_time first_end, int report,
                          const volatile sig_atomic_t *stop)
{
    config->setup.checking = false;
    config->notify = NULL;
    config->engine.machine.pool_bytes = 0;
    config->engine.time_limit = nxrun_reruns_limit(config, first_end, INT64_MAX);
    hc_error reason;
    const hc_result *result = hc_run(config, stop, &reason);
    FILE *stream = fdopen(report, "w");
    if (!result || !stream || result->breakage.text[0]) {
        return HC_STATUS_FAILURE;
    }
    bool needs = hc_describe_need_of_buffers(&(hc_reader){hc_line_print, stream}, result);
    fclose(stream);
    return needs ? NEEDS_BUFFERS : HC_STATUS_SUCCESS;
}

static hc_status try_unbuffered(nxrun_reruns *reruns, hc_run_config config, hc_time first_end,
                                const volatile sig_atomic_t *stop)
{
    int report = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    pid_t child = nxrun_reruns_fork(reruns, 1, &config);
    if (child == 0) {
        _exit(run_unbuffered(&config, first_end, report, stop));
    }
    close(report);
    int status = (int)nxrun_reruns_wait(reruns, 1, child, stop);
    if (!*stop && (status == HC_STATUS_FAILURE || !nxrun_reruns_are_sound(reruns))) {
        error(0, 0, "--check could not make its run with no buffering; try --set pool=0");
        return HC_STATUS_FAILURE;
    }
    return status == HC_STATUS_SUCCESS ? HC_STATUS_SUCCESS : HC_STATUS_FAILURE;
}

hc_status nxrun_check(const nxrun_request *request, nxrun_runner *run,
                      const volatile sig_atomic_t *stop)
{
    nxrun_reruns reruns;
    hc_time *end =
        mmap(NULL, sizeof *end, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (end == MAP_FAILED || !nxrun_reruns_open(&reruns, "--check")) {
        return HC_STATUS_FAILURE;
    }
    nxrun_request first = *request;
    pid_t child = nxrun_reruns_fork(&reruns, 0, &first.run);
    if (child == 0) {
        hc_status status = run(&first, stop, end);
        hc_stop_obey();
        _exit((int)status);
    }
    hc_status status = nxrun_reruns_wait(&reruns, 0, child, stop);
    if (status == HC_STATUS_SUCCESS && !*stop) {
        status = try_unbuffered(&reruns, request->run, *end, stop);
    }
    nxrun_reruns_close(&reruns);
    return status;
}
