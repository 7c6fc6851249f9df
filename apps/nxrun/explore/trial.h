/* One of the explorer's runs. Each has a process of its own, since a process can hold only one. */
#ifndef NXRUN_TRIAL_H
#define NXRUN_TRIAL_H

#include <signal.h>

#include "apps/nxrun/explore/outcome.h"
#include "hypercube/run/config.h"

/* With no `first`, the run has the user's streams, and ends with the usual report. Otherwise it is
 * silent, and reads what `first` read.
 *
 * Null if `*stop` was set, or if the run came to no outcome; `status` is then nxrun's own. */
const nxrun_outcome *nxrun_trial_run(const hc_run_config *options, const nxrun_outcome *first,
                                     const volatile sig_atomic_t *stop, hc_status *status);

void nxrun_trial_release(const nxrun_outcome *outcome);

#endif
