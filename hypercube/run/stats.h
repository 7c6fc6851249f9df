/* A result as a file of statistics. docs/running.md describes it. */
#ifndef HC_STATS_H
#define HC_STATS_H

#include "hypercube/profile/profile.h"
#include "hypercube/run/result.h"

/* False, with errno, if the file could not be written. */
bool hc_stats_write(const hc_result *result, const hc_profile *profile, const char *path);

#endif
