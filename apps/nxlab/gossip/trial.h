/* One strategy on one case: the job that runs it, and the reading of what came of it. */
#ifndef LAB_GOSSIP_TRIAL_H
#define LAB_GOSSIP_TRIAL_H

#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/gossip/comparison.h"

/* All nodes sleep until then, which is long after the slowest is ready, and begin together. In a
 * job of several cases, each begins as long after the one before. */
#define LAB_GOSSIP_START_SECONDS 1000.0

typedef struct {
    const lab_gossip_comparison *comparison;
    lab_gossip_case *problem;
    const lab_gossip_strategy *strategy;
    lab_gossip_result *result;
    lab_job *timed;
    size_t turn;      /* how many cases come before it in that job */
    bool alone;       /* no other case is in that job */
    lab_job *checked; /* for the user's strategy; the bundled ones have their tests */
} lab_gossip_trial;

/* Several times what it would take to send every piece to every node, one message at a time. */
double lab_gossip_ample_seconds(const lab_gossip_trial *self);

/* How long a user's strategy may take, in virtual time. */
double lab_gossip_time_limit(const lab_gossip_trial *self);

/* A job that begins the case at `start_seconds`. Without a `trace` its traffic is counted by
 * turns. Each size that the caller adds as an argument is one more turn. */
lab_job *lab_gossip_add_job(const lab_gossip_trial *self, lab_jobs *jobs, double start_seconds,
                            const char *trace);

/* Fills in the result from the jobs, with a time or with the reason for none. */
void lab_gossip_collect(const lab_gossip_trial *self);

#endif
