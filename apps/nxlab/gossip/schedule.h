/* A schedule of phases as the search holds it: ways to change one a little, and to write it down.
 */
#ifndef LAB_GOSSIP_SCHEDULE_H
#define LAB_GOSSIP_SCHEDULE_H

#include <stdio.h>

#include "apps/nxlab/gossip/bound.h"
#include "hypercube/support/random.h"
#include "kernels/gossip/gossip.h"

/* It is kept in one form for each behaviour, so equal ones have equal texts. */
typedef struct {
    long count;
    gossip_phase phases[GOSSIP_MAX_PHASES];
} lab_schedule;

/* Phases like `pattern`, with groups as large as its size allows, from the nearest nodes or from
 * the farthest. */
lab_schedule lab_schedule_even(const lab_gossip_load *load, gossip_phase pattern, bool farthest);

void lab_schedule_mutate(lab_schedule *self, const lab_gossip_load *load, long short_limit,
                         hc_random *random);

/* For the trial program's --schedule. The caller frees it. */
char *lab_schedule_text(const lab_schedule *self);

/* As the lines of a C array, without the {0}. */
void lab_schedule_write(const lab_schedule *self, FILE *stream, int indent);

#endif
