/* The whole of nxcc and nxf77, which differ only in the GCC command that they run.
 *
 * The command is short, and its end frees everything. */
#ifndef NXCC_DRIVER_H
#define NXCC_DRIVER_H

#include <stdbool.h>

/* Returns the command's exit status. */
int nxcc_drive(int argc, char **argv, bool fortran);

#endif
