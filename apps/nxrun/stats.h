/* The file that --stats writes. docs/running.md describes it. */
#ifndef NXRUN_STATS_H
#define NXRUN_STATS_H

#include "apps/nxrun/run.h"
#include "apps/nxrun/status.h"

/* The counts of every node and the host, summed. */
hc_account nxrun_stats_total(const hc_engine *engine);

/* False, with errno, if the file could not be written. */
bool nxrun_stats_write(const nxrun_run *run, nxrun_status status, const char *path);

#endif
