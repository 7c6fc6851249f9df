/* Which programs a run starts with, and where. */
#ifndef HC_LOADS_H
#define HC_LOADS_H

#include "hypercube/run/config.h"

/* A copy of the loads, each with its program's path before the command, and its address settled.
 * Null for two on one node, or a debugger for a node that will not run. */
hc_load *hc_loads_resolve(const hc_run_config *config, hc_error *error);

/* Whether the file at `path` is a program that a node can run. `flags` are an HC_LOAD's. */
bool hc_loads_allow(const char *path, uint16_t flags, hc_error *error);

#endif
