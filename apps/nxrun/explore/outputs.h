/* Compares what the nodes printed in the first run and in reruns. */
#ifndef NXRUN_OUTPUTS_H
#define NXRUN_OUTPUTS_H

#include "apps/nxrun/explore/outcome.h"

typedef struct nxrun_outputs nxrun_outputs;

/* `first` must outlive it. */
nxrun_outputs *nxrun_outputs_create(const nxrun_outcome *first);
void nxrun_outputs_destroy(nxrun_outputs *self);

/* For a rerun that does not differ: lines that it changed, such as times, change for no race. */
void nxrun_outputs_excuse(nxrun_outputs *self, const nxrun_outcome *rerun);

/* Says on standard error whose output changed, and how. */
void nxrun_outputs_say(const nxrun_outputs *self, const nxrun_outcome *rerun);

#endif
