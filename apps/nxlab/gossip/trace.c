/* --trace: each run once more, with a trace. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/trial.h"
#include "hypercube/support/memory.h"

/* With several runs, each one's strategy and case go before the file's ending. */
static char *trace_path(const lab_gossip_trial *self)
{
    const lab_gossip_comparison *comparison = self->comparison;
    if (comparison->case_count * comparison->strategy_count == 1) {
        return hc_format("%s", comparison->trace);
    }
    const char *ending = strrchr(comparison->trace, '.');
    char *path = hc_format("%.*s-%s", (int)(ending - comparison->trace), comparison->trace,
                           comparison->strategies[self->strategy].name);
    if (comparison->case_count > 1) {
        lab_append(&path, "-%" PRId64 "-%" PRId64, self->problem->load.nodes, self->problem->bytes);
    }
    lab_append(&path, "%s", ending);
    return path;
}

/* A strategy that failed before fails again, and its trace shows how. */
static void announce_trace(const lab_gossip_trial *self)
{
    if (!lab_gossip_result_of(self)->failed || self->timed->status == HC_STATUS_BAD_INPUT ||
        self->timed->result.trace_lost) {
        lab_job_require(self->timed);
    }
    char *path = trace_path(self);
    fprintf(stderr, "nxlab: wrote %s\n", path);
    free(path);
}

void lab_gossip_trace(const lab_gossip_comparison *self)
{
    size_t count = self->case_count * self->strategy_count;
    lab_gossip_trial *trials = hc_allocate(count, sizeof *trials);
    lab_jobs *jobs = lab_jobs_create(&self->options);
    for (size_t i = 0; i < count; i++) {
        lab_gossip_trial *it = &trials[i];
        *it = (lab_gossip_trial){.comparison = self,
                                 .problem = &self->cases[i / self->strategy_count],
                                 .strategy = i % self->strategy_count};
        if (!lab_gossip_result_of(it)->trouble || lab_gossip_result_of(it)->failed) {
            char *path = trace_path(it);
            /* The nodes begin once the last is ready, so that the trace has no long sleep. */
            it->timed =
                lab_gossip_add_job(it, jobs, 1.01 * lab_gossip_result_of(it)->ready_seconds, path);
            free(path);
        }
    }
    lab_jobs_run(jobs, "traces");
    for (const lab_gossip_trial *it = trials; it < trials + count; it++) {
        if (it->timed) {
            announce_trace(it);
        }
    }
    if (strcmp(strrchr(self->trace, '.'), ".json") == 0) {
        fputs("nxlab: `nxlab report TRACE --out DIR' shows where a run's time went\n", stderr);
    }
    lab_jobs_destroy(jobs);
    free(trials);
}
