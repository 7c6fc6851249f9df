/* --uncertainty: the run as usual, then again on plausible machines, in silence and without a trace
 * in the user's files. */
#ifndef NXRUN_UNCERTAINTY_H
#define NXRUN_UNCERTAINTY_H

#include "apps/nxrun/request.h"

/* The status is that of the nominal run, unless the draws could not be made. */
hc_status nxrun_uncertainty(const nxrun_request *request, nxrun_runner *run,
                            const volatile sig_atomic_t *stop);

#endif
