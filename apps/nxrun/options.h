/* nxrun's command line. */
#ifndef NXRUN_OPTIONS_H
#define NXRUN_OPTIONS_H

#include "apps/nxrun/request.h"

/* Ends the process after --help and the like, and with a message on bad input.
 * The process may start again as the 32-bit twin. */
nxrun_request nxrun_options_read(int argc, char **argv);

#endif
