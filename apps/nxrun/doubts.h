/* Tells what the draws of --uncertainty came to. `seconds` has a time for each, or NAN. */
#ifndef NXRUN_DOUBTS_H
#define NXRUN_DOUBTS_H

#include "apps/nxrun/request.h"

/* On standard error. */
void nxrun_doubts_say(const nxrun_request *request, const double *seconds,
                      const hc_status *statuses);

/* Writes the request's --stats: the nominal run's from the file `nominal`, and the draws unless
 * `seconds` is null. False on failure, with the cause in errno. */
bool nxrun_doubts_write_stats(const nxrun_request *request, const double *seconds,
                              const char *nominal);

#endif
