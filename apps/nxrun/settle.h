/* What can be acted on only when the whole command line has been read: the files that it names,
 * and the options that bear on one another. */
#ifndef NXRUN_SETTLE_H
#define NXRUN_SETTLE_H

#include "apps/nxrun/options.h"

typedef struct {
    nxrun_options *options;
    const char *machine;
    char *assignments; /* of --set, each ended by a zero byte */
    size_t assignment_bytes;
    const char *faults; /* or null */
    hc_time stats_interval;
    bool shows_profile;
    bool seeded;
} nxrun_line;

/* Fills in the options' profile and machine. */
bool nxrun_settle_machine(const nxrun_line *line, hc_error *error);

/* Then fills in the rest, and refuses a run whose results could not be kept. */
bool nxrun_settle_run(const nxrun_line *line, hc_error *error);

#endif
