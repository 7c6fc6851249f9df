/* Compares which message each receive took in two runs. */
#ifndef NXRUN_MATCHES_H
#define NXRUN_MATCHES_H

#include "apps/nxrun/explore/outcome.h"

/* A sentence on the earliest receive of `rerun` that took another message than in `first`, or else
 * on one that completed more or less often. Null if there is none. The caller frees it. */
char *nxrun_matches_compare(const nxrun_outcome *first, const nxrun_outcome *rerun);

/* "node 3" or "the host". The caller frees it. */
char *nxrun_node_name(int32_t address);

#endif
