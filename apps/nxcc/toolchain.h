/* The GCC that built nxcube. No other can load the meter, so no other is run.
 *
 * The build records it in lib/nxcube/compiler/toolchain, as three lines: its version, the command
 * for C, and the command for Fortran. */
#ifndef NXCC_TOOLCHAIN_H
#define NXCC_TOOLCHAIN_H

#include <stdbool.h>

#include "apps/nxcc/words.h"

/* The compiler's own words. If that compiler is gone or has changed its version, says what to
 * rebuild and ends the command with status 1. */
nxcc_words nxcc_toolchain_command(bool fortran);

/* Runs `command`, and returns its exit status, or 1 if it has none. */
int nxcc_toolchain_run(const nxcc_words *command);

#endif
