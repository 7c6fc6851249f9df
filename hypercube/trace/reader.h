/* Reads a JSON trace, which docs/tracing.md describes. The file is never in memory as a whole. */
#ifndef HC_READER_H
#define HC_READER_H

#include <stdio.h>

#include "hypercube/support/error.h"
#include "hypercube/trace/timeline.h"

#define HC_MAX_TRACE_BYTES ((int64_t)4 << 30)

/* `name` is for errors, which give the line. Null on failure. */
hc_timeline *hc_timeline_read(FILE *stream, const char *name, hc_error *error);

#endif
