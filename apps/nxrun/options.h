/* nxrun's command line. */
#ifndef NXRUN_OPTIONS_H
#define NXRUN_OPTIONS_H

#include "apps/nxrun/request.h"

/* Ends the process after --help and the like, and with a message on bad input. */
nxrun_request nxrun_options_read(int argc, char **argv);

#endif
