/* One of the explorer's runs. */
#ifndef NXRUN_TRIAL_H
#define NXRUN_TRIAL_H

#include "apps/nxrun/explore/outcome.h"
#include "apps/nxrun/reruns.h"

/* Run 0 ends with the usual report.
 *
 * Null if `*stop` was set, or if the run came to no outcome; `status` is then nxrun's own. */
const nxrun_outcome *nxrun_trial_run(nxrun_reruns *reruns, int32_t number, hc_run_config options,
                                     const volatile sig_atomic_t *stop, hc_status *status);

void nxrun_trial_release(const nxrun_outcome *outcome);

#endif
