/* Writes what the nodes and their messages do, as a run goes on. */
#ifndef HC_WRITER_H
#define HC_WRITER_H

#include "hypercube/run/config.h"

typedef struct hc_trace_writer hc_trace_writer;

/* Opens `path`, whose suffix gives the format, and becomes the observer of `config`, which must
 * outlive it. Null on failure. */
hc_trace_writer *hc_trace_writer_open(hc_run_config *config, const char *path, hc_error *error);

/* Puts the file in its place, however the run ended. False, with the cause in errno, if it is not
 * whole, or the run never began. */
bool hc_trace_writer_close(hc_trace_writer *self);

#endif
