#include "apps/nxrun/explore/explore.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxrun/explore/matches.h"
#include "apps/nxrun/explore/outputs.h"
#include "apps/nxrun/explore/trial.h"
#include "hypercube/support/memory.h"

enum {
    MOST_FINDINGS = 10
};

/* Reruns that differ from the first run in one way. */
typedef struct {
    const nxrun_outcome *outcome; /* of the earliest of them */
    char *replay;
    char *match; /* or null */
    bool unbuffered;
    int32_t reruns;
} finding;

typedef struct {
    const nxrun_request *request;
    const hc_run_config *options;
    const volatile sig_atomic_t *stop;
    nxrun_reruns runs;
    const nxrun_outcome *first;
    nxrun_outputs outputs;
    finding findings[MOST_FINDINGS];
    int32_t finding_count;
    int32_t reruns;
    int32_t differing;
} explorer;

/* Small delays swap near ties, and large ones swap what only luck keeps apart. */
static hc_time jitter_of(const hc_run_config *options, int32_t rerun)
{
    static const hc_time factors[] = {1, 10, 100};
    hc_time startup = hc_later(options->engine.machine.alpha_short, HC_MICROSECOND);
    return hc_earlier(startup / HC_MICROSECOND * HC_MICROSECOND, HC_SECOND) * factors[rerun % 3];
}

static bool is_alike(const finding *one, const finding *other)
{
    return one->unbuffered == other->unbuffered && one->outcome->status == other->outcome->status &&
           one->outcome->deadlock == other->outcome->deadlock &&
           strcmp(one->match ? one->match : "", other->match ? other->match : "") == 0;
}

/* True if it has taken over what `found` points to. */
static bool judge(explorer *self, finding found)
{
    const nxrun_outcome *first = self->first;
    if (!found.match && found.outcome->status == first->status &&
        found.outcome->deadlock == first->deadlock) {
        nxrun_outputs_excuse(&self->outputs, found.outcome);
        return false;
    }
    self->differing++;
    for (int32_t i = 0; i < self->finding_count; i++) {
        if (is_alike(&self->findings[i], &found)) {
            self->findings[i].reruns++;
            return false;
        }
    }
    if (self->finding_count == MOST_FINDINGS) {
        return false;
    }
    self->findings[self->finding_count++] = found;
    return true;
}

static void show_progress(const explorer *self, bool done)
{
    if (isatty(STDERR_FILENO) && !self->options->quiet) {
        fputs("\r\033[K", stderr);
        if (!done) {
            fprintf(stderr, "nxrun: rerun %d of %d", self->reruns + 1, self->request->explore + 1);
        }
    }
}

/* Takes over `replay`, the options that make `options` of the user's. */
static hc_status rerun(explorer *self, hc_run_config options, char *replay, bool unbuffered)
{
    if (self->first->status != HC_STATUS_OUT_OF_TIME) {
        options.engine.time_limit =
            nxrun_reruns_limit(&options, self->first->end, self->first->messages);
    }
    hc_status status = HC_STATUS_SUCCESS;
    show_progress(self, false);
    const nxrun_outcome *outcome =
        nxrun_trial_run(&self->runs, self->reruns + 1, options, self->stop, &status);
    show_progress(self, true);
    if (!outcome) {
        if (!*self->stop) {
            fprintf(stderr, "nxrun: the rerun with %s came to no outcome\n", replay);
        }
        free(replay);
        return status;
    }
    self->reruns++;
    hc_time own_limit = self->options->engine.time_limit;
    if (options.engine.time_limit != own_limit &&
        (outcome->status == HC_STATUS_OUT_OF_TIME ||
         outcome->end >= hc_earlier(own_limit, options.engine.time_limit))) {
        char *unlimited = replay;
        replay =
            hc_format("%s --time-limit %" PRId64, unlimited, options.engine.time_limit / HC_SECOND);
        free(unlimited);
    }
    finding found = {outcome, replay, nxrun_matches_compare(self->first, outcome), unbuffered, 1};
    if (!judge(self, found)) {
        free(found.match);
        free(replay);
        nxrun_trial_release(outcome);
    }
    return HC_STATUS_SUCCESS;
}

static hc_status rerun_seeded(explorer *self, int32_t index)
{
    hc_run_config options = *self->options;
    hc_disturbance *disturbance = &options.engine.disturbance;
    hc_time given = self->request->jitter;
    hc_run_use_seed(&options, disturbance->seed + (uint64_t)index + 1,
                    given < 0 ? jitter_of(&options, index) : given);
    if (given >= 0) {
        return rerun(self, options, hc_format("--seed %" PRIu64, disturbance->seed), false);
    }
    return rerun(self, options,
                 hc_format("--seed %" PRIu64 " --jitter %" PRId64 "us", disturbance->seed,
                           disturbance->jitter / HC_MICROSECOND),
                 false);
}

static void say_indented(const char *text)
{
    while (*text) {
        size_t bytes = strcspn(text, "\n");
        fprintf(stderr, "    %.*s\n", (int)bytes, text);
        text += bytes + (text[bytes] == '\n');
    }
}

static void say_finding(const explorer *self, const finding *found)
{
    const nxrun_outcome *outcome = found->outcome;
    if (found->unbuffered) {
        fputs("nxrun: with no buffering of long messages:\n", stderr);
    } else {
        fprintf(stderr, "nxrun: under %d other timing%s:\n", found->reruns,
                found->reruns == 1 ? "" : "s");
    }
    if (found->match) {
        fprintf(stderr, "  %s\n", found->match);
    }
    if (outcome->status != self->first->status) {
        fprintf(stderr, "  the status was %d, not %d\n", outcome->status, self->first->status);
    } else if (outcome->deadlock != self->first->deadlock) {
        fputs("  nodes were left waiting in other places\n", stderr);
    }
    if (outcome->status != HC_STATUS_SUCCESS) {
        say_indented(nxrun_outcome_text(outcome, outcome->report.offset));
    }
    nxrun_outputs_say(&self->outputs, outcome);
    fprintf(stderr, "  replay with: %s\n", found->replay);
}

static void say_findings(const explorer *self)
{
    int32_t unlisted = self->differing;
    for (int32_t i = 0; i < self->finding_count; i++) {
        say_finding(self, &self->findings[i]);
        unlisted -= self->findings[i].reruns;
    }
    if (self->differing) {
        fprintf(stderr, "nxrun: %d of %d reruns differed", self->differing, self->reruns);
        fprintf(stderr, unlisted ? ", %d of them in further ways\n" : "\n", unlisted);
    } else if (!self->options->quiet) {
        fprintf(stderr, "nxrun: none of %d reruns differed\n", self->reruns);
    }
}

hc_status nxrun_explore(const nxrun_request *request, const volatile sig_atomic_t *stop)
{
    hc_status status = HC_STATUS_SUCCESS;
    const hc_run_config *options = &request->run;
    explorer self = {.request = request, .options = options, .stop = stop};
    if (!nxrun_reruns_open(&self.runs, "--explore")) {
        return HC_STATUS_FAILURE;
    }
    self.first = nxrun_trial_run(&self.runs, 0, *options, stop, &status);
    if (!self.first || self.first->status == HC_STATUS_BAD_INPUT) {
        nxrun_reruns_close(&self.runs);
        return self.first ? HC_STATUS_BAD_INPUT : status;
    }
    self.outputs.first = self.first;
    hc_run_config unbuffered = *options;
    unbuffered.engine.machine.pool_bytes = 0;
    status = rerun(&self, unbuffered, hc_format("--set pool=0"), true);
    for (int32_t i = 0; i < request->explore && status == HC_STATUS_SUCCESS && !*stop; i++) {
        status = rerun_seeded(&self, i);
    }
    nxrun_reruns_close(&self.runs);
    say_findings(&self);
    return self.differing || status != HC_STATUS_SUCCESS ? HC_STATUS_FAILURE : self.first->status;
}
