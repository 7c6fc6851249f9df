/* A run that may leave a trace. */
#ifndef HC_TRACED_RUN_H
#define HC_TRACED_RUN_H

#include "hypercube/run/run.h"

/* As hc_run, with a trace in `path` unless that is null. The result is also null if the file cannot
 * be opened. `trace_error` gets 0, or the errno of a trace that is not whole. */
hc_result *hc_traced_run(hc_run_config *config, const char *path, const volatile sig_atomic_t *stop,
                         int *trace_error, hc_error *error);

#endif
