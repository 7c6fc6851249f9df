/* The whole of nxcc, nxc++ and nxf77, which differ only in the GCC command that they run.
 *
 * The command is short, and its end frees everything. */
#ifndef NXCC_DRIVER_H
#define NXCC_DRIVER_H

#include "apps/nxcc/toolchain.h"

/* Returns the command's exit status. */
int nxcc_drive(int argc, char **argv, nxcc_language language);

#endif
