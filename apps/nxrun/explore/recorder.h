/* Watches the one run of a process, and writes its outcome. */
#ifndef NXRUN_RECORDER_H
#define NXRUN_RECORDER_H

#include <stdio.h>

#include "hypercube/run/run.h"

typedef struct nxrun_recorder nxrun_recorder;

/* Has `options` report to it. It lasts for the life of the process. A run with more receives than
 * it can hold ends the process with status 2. */
nxrun_recorder *nxrun_recorder_create(hc_run_config *options);

/* Writes an nxrun_outcome. The caller checks the stream for errors. */
void nxrun_recorder_write(nxrun_recorder *self, const hc_result *result, const char *report,
                          FILE *stream);

#endif
