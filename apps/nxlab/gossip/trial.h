/* One strategy on one case: the job that runs it, and the reading of what came of it. */
#ifndef LAB_GOSSIP_TRIAL_H
#define LAB_GOSSIP_TRIAL_H

#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/gossip/comparison.h"

/* All nodes sleep until then, which is long after the slowest is ready, and begin together. In a
 * job of several cases, each begins as long after the one before, and has half that time. */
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

/* The job that times the case. Each size that the caller adds as an argument is one more turn, and
 * the caller names the strategy of each. */
lab_job *lab_gossip_add_timing(const lab_gossip_trial *self, lab_jobs *jobs);

/* The same for the checked runs of a user's strategy, and for a trace once it has been timed. */
lab_job *lab_gossip_add_check(const lab_gossip_trial *self, lab_jobs *jobs);
lab_job *lab_gossip_add_trace(const lab_gossip_trial *self, lab_jobs *jobs, const char *path);

/* The bytes of one node's result, on average. */
double lab_gossip_result_bytes(const lab_gossip_case *problem);

/* Roughly the host's time for one run, in no unit. */
double lab_gossip_weight(const lab_gossip_case *problem);

bool lab_gossip_is_auto(const lab_gossip_strategy *strategy);

/* Fills in the result from the jobs, with a time or with the reason for none. */
void lab_gossip_collect(const lab_gossip_trial *self);

#endif
