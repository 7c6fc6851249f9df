/* --trace: writes what the nodes and their messages do, as the run goes on. */
#ifndef NXRUN_TRACE_H
#define NXRUN_TRACE_H

#include "apps/nxrun/run.h"
#include "apps/nxrun/status.h"

typedef struct nxrun_trace nxrun_trace;

/* Opens `options->trace`, and has `options` report to it. Null on failure. */
nxrun_trace *nxrun_trace_open(nxrun_options *options, hc_error *error);

/* Completes the file, however the run ended. False, with the cause in errno, if it is not whole. */
bool nxrun_trace_close(nxrun_trace *self, const nxrun_run *run, nxrun_status status);

/* For a run that never began. Tolerates null. */
void nxrun_trace_discard(nxrun_trace *self);

#endif
