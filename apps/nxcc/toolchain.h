/* The GCC that built nxcube. No other can load the meter, so no other is run.
 *
 * The build records it in lib/nxcube/compiler/toolchain, a line each: its version, and then the
 * command for each language. */
#ifndef NXCC_TOOLCHAIN_H
#define NXCC_TOOLCHAIN_H

#include "apps/nxcc/words.h"

typedef enum {
    NXCC_C,
    NXCC_FORTRAN,
    NXCC_CXX
} nxcc_language;

/* The compiler's own words. If that compiler is gone or has changed its version, says what to
 * rebuild and ends the command with status 1. */
nxcc_words nxcc_toolchain_command(nxcc_language language);

/* Runs `command`, and returns its exit status, or 1 if it has none. */
int nxcc_toolchain_run(const nxcc_words *command);

/* The same, with what it writes to the descriptor `stream` going to `file`. */
int nxcc_toolchain_run_into(const nxcc_words *command, int stream, int file);

#endif
