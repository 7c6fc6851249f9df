/* --check: the run as usual, with the checker on its nodes; then, if that finds nothing, again in
 * silence with no buffering of long messages. */
#ifndef NXRUN_CHECK_H
#define NXRUN_CHECK_H

#include "apps/nxrun/request.h"

/* The status is the run's, or HC_STATUS_FAILURE if there is a mistake. */
hc_status nxrun_check(const nxrun_request *request, nxrun_runner *run,
                      const volatile sig_atomic_t *stop);

#endif
