/* nxrun32: this command built for i386, so that a -m32 program is packed beside its engine. */
#ifndef NXRUN_TWIN_H
#define NXRUN_TWIN_H

#include "hypercube/run/config.h"

/* Becomes the twin, with the same arguments, if that makes the run faster; otherwise returns.
 * Call it before any input is read, since a pipe can be read only once. */
void nxrun_twin_take_over(const hc_run_config *config, char *const *argv);

#endif
