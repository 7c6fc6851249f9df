/* The steps of a run, found from what its nodes did, so that any strategy has them.
 *
 * A node begins a new step when it has waited, or taken in data, since its last send. If a message
 * ended the wait, the new step comes after that message's. Empty messages have no step. */
#ifndef LAB_GOSSIP_STEPS_H
#define LAB_GOSSIP_STEPS_H

#include "hypercube/trace/timeline.h"

/* Each message's step, from 1, or 0. The caller frees them. */
int *lab_gossip_find_steps(const hc_timeline *timeline, int *step_count);

#endif
