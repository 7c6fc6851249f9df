/* --explore: reruns a program under other timings, and reports the outcomes that differ. */
#ifndef NXRUN_EXPLORE_H
#define NXRUN_EXPLORE_H

#include <signal.h>

#include "apps/nxrun/options.h"
#include "apps/nxrun/status.h"

/* Returns the first run's status, or NXRUN_FAILURE if a rerun differs. It stops early if `*stop`
 * is set. This process must have started no run. */
nxrun_status nxrun_explore(const nxrun_options *options, const volatile sig_atomic_t *stop);

#endif
