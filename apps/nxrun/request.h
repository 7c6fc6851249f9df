/* What the user has asked for. Some of it can be acted on only when the whole command line has
 * been read: the files that it names, and the options that bear on one another. */
#ifndef NXRUN_REQUEST_H
#define NXRUN_REQUEST_H

#include <signal.h>

#include "hypercube/run/config.h"

typedef struct {
    hc_run_config run;
    const char *machine;
    char **settings; /* of --set; they end with null */
    size_t setting_count;
    const char *faults; /* these three may be null */
    const char *stats;
    const char *trace;
    hc_time jitter;      /* -1 unless the user has set it */
    int32_t columns;     /* of --columns, or 0 */
    int32_t explore;     /* how many seeds to try; 0 for a plain run */
    int32_t uncertainty; /* how many draws to make; 0 for a plain run */
    hc_draw draw;        /* that of --draw, or the nominal one */
    bool has_count;      /* -n or -d was given */
    bool has_intervals;
    bool shows_profile;
    bool seeded;
} nxrun_request;

/* Makes one run and reports it. Gives its time unless it could not begin. */
typedef hc_status nxrun_runner(nxrun_request *request, const volatile sig_atomic_t *stop,
                               hc_time *end);

/* Once the run has its machine, fills in the rest, and refuses a run whose results could not be
 * kept. */
bool nxrun_request_complete(nxrun_request *self, hc_error *error);

#endif
