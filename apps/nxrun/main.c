/* nxrun: runs NX programs on the emulated machine. */
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxrun/debugger.h"
#include "apps/nxrun/explore/explore.h"
#include "apps/nxrun/report.h"
#include "apps/nxrun/stats.h"
#include "apps/nxrun/trace/trace.h"
#include "hypercube/support/home.h"
#include "hypercube/support/output.h"

enum {
    GRACE_SECONDS = 1
};

static volatile sig_atomic_t caught_signal;

static void die_of_caught_signal(int unused)
{
    (void)unused;
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}

/* A packed node may be deep in a library, and never give the run a chance to stop in order. */
static void on_signal(int signal_number)
{
    caught_signal = signal_number;
    signal(SIGALRM, die_of_caught_signal);
    alarm(GRACE_SECONDS);
}

static void catch_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        /* One that is ignored, as under nohup, stays so. */
        if (signal(signals[i], SIG_IGN) != SIG_IGN) {
            sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
        }
    }
}

/* The next file to be opened would take a closed stream's place, and get its text. */
static void plug_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

static nxrun_status run_and_report(nxrun_options *options)
{
    hc_error reason;
    nxrun_trace *trace = options->trace ? nxrun_trace_open(options, &reason) : NULL;
    nxrun_run *run =
        trace || !options->trace ? nxrun_run_perform(options, &caught_signal, &reason) : NULL;
    if (!run) {
        nxrun_trace_discard(trace);
        error(0, 0, "%s", reason.text);
        return NXRUN_BAD_INPUT;
    }
    /* A reader that has had enough, such as head, wants no report. */
    if (caught_signal != SIGPIPE) {
        nxrun_report(run);
    }
    nxrun_status status = nxrun_status_of(run);
    if (trace && !nxrun_trace_close(trace, run, status)) {
        error(0, errno, "cannot write %s", options->trace);
        status = NXRUN_FAILURE;
    }
    if (options->stats && !caught_signal && !nxrun_stats_write(run, status, options->stats)) {
        error(0, errno, "cannot write %s", options->stats);
        return NXRUN_FAILURE;
    }
    return status;
}

int main(int argc, char **argv)
{
    hc_output_check_at_exit();
    argv[0] = program_invocation_name = program_invocation_short_name;
    /* A program started from the shell comes here, and runs on the cube of the shell's getcube. */
    if (argc > 2 && strcmp(argv[1], "--direct") == 0) {
        execv(hc_home_path("cube"), argv);
        error(NXRUN_FAILURE, errno, "cannot run %s", hc_home_path("cube"));
    }
    plug_closed_streams();
    nxrun_options *options = nxrun_options_read(argc, argv);
    catch_signals();
    if (options->debugged != HC_NOBODY) {
        nxrun_debugger_prepare();
    }
    nxrun_status status =
        options->explore ? nxrun_explore(options, &caught_signal) : run_and_report(options);
    if (caught_signal) {
        die_of_caught_signal(0);
    }
    /* exit would unload every copy of the program, and flush the files of killed nodes. */
    _exit((int)status);
}
