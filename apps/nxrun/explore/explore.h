/* --explore: reruns a program under other timings, and reports the outcomes that differ. */
#ifndef NXRUN_EXPLORE_H
#define NXRUN_EXPLORE_H

#include <signal.h>

#include "apps/nxrun/request.h"

/* Returns the first run's status, or HC_STATUS_FAILURE if a rerun differs. It stops early if
 * `*stop` is set. This process must have started no run, and must end soon after, since only its
 * end frees the findings. */
hc_status nxrun_explore(const nxrun_request *request, const volatile sig_atomic_t *stop);

#endif
