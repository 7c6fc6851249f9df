/* What is worked out beside a run, in its own process, and added to its figures.
 *
 * For each case there is turn, messages and channel_wait_seconds. Unless the case was too long to
 * keep, those of LAB_GOSSIP_PART_KEYS follow, and picture if it is wanted. */
#ifndef LAB_GOSSIP_WATCH_H
#define LAB_GOSSIP_WATCH_H

#include "hypercube/run/config.h"

#define LAB_GOSSIP_PART_KEYS                                                                       \
    {                                                                                              \
        "startup_seconds", "transfer_seconds", "blocked_seconds", "work_seconds"                   \
    }

/* The first two are as in recorder.h. */
typedef struct {
    hc_time period;
    bool alone;
    bool wants_picture;
} lab_gossip_watching;

/* For a lab_run's `watch`. */
void lab_gossip_watch(hc_run_config *config, const void *watching);

#endif
