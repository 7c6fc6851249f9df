/* nxrun: runs NX programs on the emulated machine. */
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxrun/check.h"
#include "apps/nxrun/explore/explore.h"
#include "apps/nxrun/options.h"
#include "apps/nxrun/uncertainty.h"
#include "hypercube/describe/describe.h"
#include "hypercube/describe/mistakes.h"
#include "hypercube/run/debugger.h"
#include "hypercube/run/stats.h"
#include "hypercube/run/stop.h"
#include "hypercube/support/home.h"
#include "hypercube/support/output.h"
#include "hypercube/trace/traced_run.h"

/* The next file to be opened would take a closed stream's place, and get its text. */
static void plug_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

static hc_status run_and_report(nxrun_request *request, const volatile sig_atomic_t *stop,
                                hc_time *end)
{
    hc_error reason;
    hc_run_config *config = &request->run;
    int trace_error;
    hc_result *result = hc_traced_run(config, request->trace, stop, &trace_error, &reason);
    if (!result) {
        error(0, 0, "%s", reason.text);
        return HC_STATUS_BAD_INPUT;
    }
    *end = result->end;
    /* A reader that has had enough, such as head, wants no report. */
    if (*stop != SIGPIPE) {
        hc_describe_result(config->notify_context, config, result);
        if (config->setup.checking && hc_describe_mistakes(config->notify_context, result)) {
            result->status = HC_STATUS_FAILURE;
        }
    }
    if (trace_error) {
        error(0, trace_error, "cannot write %s", request->trace);
        result->status = HC_STATUS_FAILURE;
    }
    if (request->stats && !*stop && !hc_stats_write(result, config->profile, request->stats)) {
        error(0, errno, "cannot write %s", request->stats);
        return HC_STATUS_FAILURE;
    }
    return result->status;
}

int main(int argc, char **argv)
{
    hc_output_check_at_exit();
    argv[0] = program_invocation_name = program_invocation_short_name;
    /* A program started from the shell comes here, and runs on the cube of the shell's getcube. */
    if (argc > 2 && strcmp(argv[1], "--direct") == 0) {
        execv(hc_home_path("cube"), argv);
        error(HC_STATUS_FAILURE, errno, "cannot run %s", hc_home_path("cube"));
    }
    plug_closed_streams();
    nxrun_request request = nxrun_options_read(argc, argv);
    request.run.notify = hc_describe_notice;
    request.run.notify_context = &(hc_reader){hc_line_print, stderr};
    const volatile sig_atomic_t *stop = hc_stop_catch();
    if (request.run.debugged != HC_NOBODY) {
        hc_debugger_prepare();
    }
    hc_status status = request.explore              ? nxrun_explore(&request, stop)
                       : request.run.setup.checking ? nxrun_check(&request, run_and_report, stop)
                       : request.uncertainty ? nxrun_uncertainty(&request, run_and_report, stop)
                                             : run_and_report(&request, stop, &(hc_time){0});
    hc_stop_obey();
    /* exit would unload every copy of the program, and flush the files of killed nodes. */
    _exit((int)status);
}
