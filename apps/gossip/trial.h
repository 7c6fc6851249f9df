/* Runs of one strategy on known pieces. A node that finds a fault says so and exits with 1. */
#ifndef GOSSIP_TRIAL_H
#define GOSSIP_TRIAL_H

#include "kernels/gossip/gossip.h"

/* Both take a plan whose lengths are set, after gossip_pieces_start. */

/* Times one run that begins at `start_seconds` on the clock, or at once if that has passed. Sets
 * `ready_seconds` to when this node could have begun. */
double gossip_trial_time(gossip *plan, double work_per_byte, double start_seconds,
                         double *ready_seconds);

/* Makes runs back to back, out of step, and checks what each tells the callback. */
void gossip_trial_check(gossip *plan, long turns);

#endif
