/* Which programs a run starts with, and where. */
#ifndef NXRUN_LOADS_H
#define NXRUN_LOADS_H

#include "apps/nxrun/options.h"

/* Finds each load's program, puts its path before the command, and settles its address. Refuses
 * two on one node, and a --gdb for a node that will not run. */
bool nxrun_loads_resolve(const nxrun_options *options, hc_error *error);

/* Whether the file at `path` is a program that a node can run. */
bool nxrun_loads_allow(const char *path, hc_error *error);

#endif
