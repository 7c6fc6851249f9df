/* Bundled strategies take turns in one emulator, which saves most of the host's time for loading
 * and for fresh memory. The user's gets one for each case, so a failure costs one row. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/recorder.h"
#include "apps/nxlab/gossip/trial.h"
#include "hypercube/support/memory.h"

/* Every node holds every piece, and the host must hold every node. */
#define MAX_HOST_BYTES (1024.0 * 1024 * 1024)
#define MAX_TOTAL_BYTES (128.0 * 1024 * 1024)

enum {
    SCHEDULES_IN_TURNS = 8,    /* so that a generation of the search has work for two cores */
    MOST_NODES_IN_TURNS = 256, /* more would have too many messages to record */
    TRIALS_AT_ONCE = 2048      /* of the draws: enough for every core, and their output is kept */
};

static bool fits(const lab_gossip_case *problem)
{
    double total = lab_gossip_result_bytes(problem);
    return total <= MAX_TOTAL_BYTES && total * (double)problem->load.nodes <= MAX_HOST_BYTES;
}

static lab_gossip_trial trial_of(const lab_gossip_comparison *self, lab_gossip_case *problem,
                                 size_t strategy)
{
    return (lab_gossip_trial){self, problem, &self->strategies[strategy],
                              .result = &problem->results[strategy]};
}

/* Any other may be too long to record beside them, and `auto` measures the machine but once. */
static bool is_plain(const lab_gossip_strategy *strategy)
{
    return !lab_gossip_is_auto(strategy) && !strchr(strategy->name, ':');
}

static bool can_follow(const lab_gossip_trial *self, const lab_gossip_trial *before)
{
    return before && before->timed && !before->alone &&
           before->turn + 1 <
               (self->strategy->schedule ? SCHEDULES_IN_TURNS : LAB_GOSSIP_MAX_TURNS) &&
           (before->strategy == self->strategy ||
            (is_plain(before->strategy) && is_plain(self->strategy))) &&
           before->problem->load.nodes == self->problem->load.nodes;
}

/* `before` is the trial queued last, or null. */
static void queue(lab_gossip_trial *self, const lab_gossip_trial *before, lab_jobs *jobs)
{
    if (!fits(self->problem)) {
        self->result->trouble = "left out: the nodes would hold over 1 GiB in all";
        return;
    }
    /* A trace needs the time at which the nodes are ready in a run of their own. */
    self->alone = self->strategy->strict || self->comparison->trace ||
                  self->problem->load.nodes > MOST_NODES_IN_TURNS ||
                  lab_gossip_ample_seconds(self) > LAB_GOSSIP_START_SECONDS / 2;
    if (!self->alone && can_follow(self, before)) {
        self->timed = before->timed;
        self->turn = before->turn + 1;
        lab_job_argument(self->timed, "%" PRId64, self->problem->bytes);
        return;
    }
    self->timed = lab_gossip_add_timing(self, jobs);
    if (self->strategy->strict && self->comparison->options.draw.number == 0) {
        self->checked = lab_gossip_add_check(self, jobs);
    }
}

/* A job's strategies, or its schedules, are one option, in the order of their turns. */
static void name_turns(const lab_gossip_trial *trials, size_t count)
{
    char *text = NULL;
    for (const lab_gossip_trial *it = trials; it < trials + count; it++) {
        const char *schedule = it->strategy->schedule;
        if (it->timed) {
            lab_append(&text, "%s/", schedule ? schedule : it->strategy->name);
        }
        if (text && (it + 1 == trials + count || it[1].turn == 0)) {
            lab_job_argument(it->timed, "--%s=%s", schedule ? "schedule" : "strategy", text);
            free(text);
            text = NULL;
        }
    }
}

/* Queues strategies first to end - 1 on some cases, but for any whose result already has a trouble.
 * The largest case goes first, so that the others can use its memory again. Returns how many. */
static size_t queue_all(const lab_gossip_comparison *self, size_t first, size_t end,
                        lab_gossip_case *cases, size_t case_count, lab_gossip_trial *trials,
                        lab_jobs *jobs)
{
    size_t count = 0;
    size_t pairs = (end - first) * case_count;
    for (size_t i = 0; i < 2 * pairs; i++) {
        bool plain = i < pairs;
        size_t strategy = first + (plain ? i % (end - first) : (i - pairs) / case_count);
        lab_gossip_case *problem =
            &cases[case_count - 1 - (plain ? i / (end - first) : i % case_count)];
        if (is_plain(&self->strategies[strategy]) == plain && !problem->results[strategy].trouble) {
            trials[count] = trial_of(self, problem, strategy);
            queue(&trials[count], count ? &trials[count - 1] : NULL, jobs);
            count++;
        }
    }
    name_turns(trials, count);
    return count;
}

/* Frees the jobs and the trials. Returns whether any met the time limit. */
static bool finish(lab_gossip_comparison *self, lab_jobs *jobs, lab_gossip_trial *trials,
                   size_t count, const char *label)
{
    lab_jobs_run(jobs, label);
    bool too_slow = false;
    for (const lab_gossip_trial *it = trials; it < trials + count; it++) {
        if (it->timed) {
            lab_gossip_collect(it);
            self->failed = self->failed || it->result->failed;
            too_slow = too_slow || it->timed->status == HC_STATUS_OUT_OF_TIME;
        }
    }
    lab_jobs_destroy(jobs);
    free(trials);
    return too_slow;
}

/* Runs strategies first to end - 1 on some cases. Returns whether any met the time limit. */
static bool run_batch(lab_gossip_comparison *self, size_t first, size_t end, lab_gossip_case *cases,
                      size_t case_count)
{
    lab_gossip_trial *trials = hc_allocate((end - first) * case_count + 1, sizeof *trials);
    lab_jobs *jobs = lab_jobs_create(&self->options);
    size_t count = queue_all(self, first, end, cases, case_count, trials, jobs);
    return finish(self, jobs, trials, count,
                  end - first == 1 ? self->strategies[first].name : self->operation->name);
}

/* A strategy that spins is slow to emulate. So each cube's smallest case runs alone, before its
 * others, and the first time limit is the last. */
static void run_own(lab_gossip_comparison *self, size_t own)
{
    size_t sizes = self->bytes.count;
    size_t done = 0;
    for (bool too_slow = false; done < self->case_count && !too_slow;) {
        size_t count = done % sizes == 0 ? 1 : sizes - 1;
        too_slow = run_batch(self, own, own + 1, &self->cases[done], count);
        done += count;
    }
    for (; done < self->case_count; done++) {
        self->cases[done].results[own].trouble =
            "left out, since a smaller case met the time limit";
    }
}

static void make_cases(lab_gossip_comparison *self)
{
    self->cases = hc_allocate(self->case_count, sizeof *self->cases);
    for (size_t i = 0; i < self->case_count; i++) {
        lab_gossip_case *problem = &self->cases[i];
        problem->bytes = self->bytes.values[i % self->bytes.count];
        problem->load = (lab_gossip_load){
            self->operation->kind, self->nodes.values[i / self->bytes.count], NAN, NAN, NAN, 0};
        problem->results = hc_allocate(self->strategy_count + 1, sizeof *problem->results);
        for (size_t s = 0; s <= self->strategy_count; s++) {
            problem->results[s] = (lab_gossip_result){.seconds = NAN,
                                                      .parts = {NAN, NAN, NAN, NAN},
                                                      .channel_wait_seconds = NAN,
                                                      .messages = NAN};
        }
    }
}

/* What gave no time on the nominal machine is not tried again. */
static size_t queue_draw(const lab_gossip_comparison *self, lab_gossip_comparison *draw,
                         lab_gossip_trial *trials, lab_jobs *jobs)
{
    lab_jobs_use_draw(jobs, draw->options.draw.number);
    for (size_t i = 0; i < self->case_count; i++) {
        for (size_t s = 0; s < self->strategy_count; s++) {
            draw->cases[i].results[s].trouble = self->cases[i].results[s].trouble;
        }
    }
    return queue_all(draw, 0, self->strategy_count, draw->cases, self->case_count, trials, jobs);
}

void lab_gossip_run_draws(lab_gossip_comparison *self)
{
    size_t draws = (size_t)self->options.draw.count;
    size_t each = self->strategy_count * self->case_count;
    self->draws = hc_allocate(draws + 1, sizeof *self->draws);
    for (size_t done = 0; done < draws;) {
        lab_gossip_trial *trials = hc_allocate(TRIALS_AT_ONCE + each, sizeof *trials);
        lab_jobs *jobs = lab_jobs_create(&self->options);
        size_t count = 0;
        size_t first = done + 1;
        for (; done < draws && count < TRIALS_AT_ONCE; done++) {
            lab_gossip_comparison *draw = &self->draws[done];
            *draw = *self;
            draw->options = *lab_options_in_draw(&self->options, (int32_t)done + 1);
            draw->trace = NULL;
            draw->wants_pictures = false;
            make_cases(draw);
            count += queue_draw(self, draw, trials + count, jobs);
        }
        finish(self, jobs, trials, count, hc_format("draws %zu to %zu of %zu", first, done, draws));
    }
}

void lab_gossip_run(lab_gossip_comparison *self)
{
    if (!self->cases) {
        make_cases(self);
    }
    if (!fits(&self->cases[0])) {
        lab_refuse("%" PRId64 " nodes and %" PRId64 " bytes are past the limit of 1 GiB "
                   "on all nodes together; give fewer --nodes or --bytes",
                   self->nodes.values[0], self->bytes.values[0]);
    }
    size_t own = self->strategies_run;
    while (own < self->strategy_count && !self->strategies[own].strict) {
        own++;
    }
    run_batch(self, self->strategies_run, own, self->cases, self->case_count);
    for (; own < self->strategy_count; own++) {
        run_own(self, own);
    }
    self->strategies_run = own;
}

/* With several runs, each one's strategy and case go before the file's ending. */
static const char *trace_path(const lab_gossip_trial *self)
{
    const lab_gossip_comparison *comparison = self->comparison;
    if (comparison->case_count * comparison->strategy_count == 1) {
        return comparison->trace;
    }
    const char *ending = strrchr(comparison->trace, '.');
    char *path = hc_format("%.*s-%s", (int)(ending - comparison->trace), comparison->trace,
                           self->strategy->name);
    if (comparison->case_count > 1) {
        lab_append(&path, "-%" PRId64 "-%" PRId64, self->problem->load.nodes, self->problem->bytes);
    }
    lab_append(&path, "%s", ending);
    return path;
}

void lab_gossip_trace(const lab_gossip_comparison *self)
{
    lab_gossip_trial *trials = hc_allocate(self->case_count * self->strategy_count, sizeof *trials);
    size_t count = 0;
    lab_jobs *jobs = lab_jobs_create(&self->options);
    for (size_t i = 0; i < self->case_count; i++) {
        for (size_t s = 0; s < self->strategy_count; s++) {
            lab_gossip_trial it = trial_of(self, &self->cases[i], s);
            if (!it.result->trouble || it.result->failed) {
                it.timed = lab_gossip_add_trace(&it, jobs, trace_path(&it));
                trials[count++] = it;
            }
        }
    }
    lab_jobs_run(jobs, "traces");
    for (const lab_gossip_trial *it = trials; it < trials + count; it++) {
        /* A strategy that failed before fails again, and its trace shows how. */
        if (!it->result->failed || it->timed->status == HC_STATUS_BAD_INPUT ||
            it->timed->result.trace_lost) {
            lab_job_require(it->timed);
        }
        fprintf(stderr, "nxlab: wrote %s\n", it->timed->run.trace);
    }
    if (strcmp(strrchr(self->trace, '.'), ".json") == 0) {
        fputs("nxlab: `nxlab report TRACE --out DIR' shows where a run's time went\n", stderr);
    }
}
