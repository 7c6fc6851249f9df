/* Compares what the nodes printed in the first run and in reruns. */
#ifndef NXRUN_OUTPUTS_H
#define NXRUN_OUTPUTS_H

#include "apps/nxrun/explore/outcome.h"

/* Start with `first` set. */
typedef struct {
    const nxrun_outcome *first;
    bool *excused[HC_HOST + 1]; /* by the offset of the line in the first run; null if none is */
} nxrun_outputs;

/* For a rerun that does not differ: lines that it changed, such as times, change for no race. */
void nxrun_outputs_excuse(nxrun_outputs *self, const nxrun_outcome *rerun);

/* Says on standard error whose output changed, and how. */
void nxrun_outputs_say(const nxrun_outputs *self, const nxrun_outcome *rerun);

#endif
