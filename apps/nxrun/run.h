/* One run: the engine, joined to its boards and to the user's streams. */
#ifndef NXRUN_RUN_H
#define NXRUN_RUN_H

#include <signal.h>
#include <time.h>

#include "apps/nxrun/boards.h"
#include "apps/nxrun/console.h"
#include "apps/nxrun/remarks.h"

/* Is told of programs as they start, of what the engine's client hears, and of standard input as
 * it is read. Only the last may be null. */
typedef struct nxrun_witness {
    void *context;
    void (*started)(void *context, const hc_record *start, nxrun_program *program);
    void (*heard)(void *context, const hc_record *request, const char *payload);
    void (*read)(void *context, const char *input, size_t bytes);
} nxrun_witness;

typedef struct {
    const nxrun_options *options;
    hc_engine *engine;
    nxrun_console *console;
    hc_outcome outcome; /* HC_GOING if the run was broken off */
    hc_error breakage;  /* and then why, unless by a signal */
    nxrun_remarks failures;
    nxrun_remarks warnings;
    nxrun_remarks notes;
    bool has_failed;  /* a node has, other than by exiting with status 2 */
    bool has_refused; /* a node has exited with status 2 */
    time_t failures_due;
    nxrun_boards *boards;
    nxrun_program *programs[HC_HOST + 1]; /* each node's latest */
} nxrun_run;

/* Runs the programs until they end or `*stop` is set. No board's process outlives the call.
 * Null, with nothing run, if a program cannot be started. */
nxrun_run *nxrun_run_perform(const nxrun_options *options, const volatile sig_atomic_t *stop,
                             hc_error *error);

#endif
