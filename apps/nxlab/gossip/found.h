/* The strategy file that a search writes. */
#ifndef LAB_GOSSIP_FOUND_H
#define LAB_GOSSIP_FOUND_H

#include "apps/nxlab/gossip/comparison.h"
#include "apps/nxlab/gossip/schedule.h"

/* The best for one case: a bundled strategy, or else the schedule. */
typedef struct {
    const char *bundled;
    lab_schedule schedule;
    double seconds; /* NAN if the case was left out */
} lab_gossip_finding;

/* `findings` has one for each case. */
void lab_gossip_write_found(const lab_gossip_comparison *self, const lab_gossip_finding *findings,
                            const char *file, const char *name);

#endif
