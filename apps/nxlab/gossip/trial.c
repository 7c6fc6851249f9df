#include "apps/nxlab/gossip/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/gossip/picture.h"
#include "apps/nxlab/gossip/watch.h"
#include "hypercube/support/memory.h"

#define TRIAL_SAYS "gossip: "

enum {
    HOST_COPIES = 3, /* of each byte gathered, with those in messages and scratch room */
    CHECKED_TURNS = 3,
    LEAST_HOLLOW_BYTES = 256, /* more than any message that is not data */
    RACE_LENGTH = 4,          /* in ample times */
    FLOPS_OF_A_ROUTINE = 100  /* for each byte: a guess, for the time limit */
};

bool lab_gossip_is_auto(const lab_gossip_strategy *strategy)
{
    return strcmp(strategy->name, "auto") == 0;
}

double lab_gossip_result_bytes(const lab_gossip_case *problem)
{
    lab_operation operation = problem->load.operation;
    bool is_whole = operation == LAB_BROADCAST || operation == LAB_ALLREDUCE;
    return (double)problem->bytes * (is_whole ? 1 : (double)problem->load.nodes);
}

double lab_gossip_weight(const lab_gossip_case *problem)
{
    double nodes = (double)problem->load.nodes;
    return 100 + nodes * (10 + 0.2 * nodes + lab_gossip_result_bytes(problem) / 4096);
}

double lab_gossip_ample_seconds(const lab_gossip_trial *self)
{
    const lab_gossip_comparison *comparison = self->comparison;
    const hc_machine *machine = hc_profile_machine(comparison->options.profile);
    double nodes = (double)self->problem->load.nodes;
    double startup = hc_seconds(machine->alpha_short + machine->alpha_long);
    double per_byte = hc_seconds(hc_machine_beta(machine));
    for (int i = 0; i < lab_gossip_dimension(self->problem->load.nodes); i++) {
        startup += hc_seconds(machine->hop_long) + 3 * hc_seconds(machine->dimension_latency[i]);
        per_byte = fmax(per_byte, hc_seconds(machine->dimension_beta[i]));
    }
    double speed = INFINITY;
    for (int32_t node = 0; node < HC_MAX_NODE_SPEEDS; node++) {
        speed = fmin(speed, hc_machine_speed(machine, node));
    }
    double bytes = lab_gossip_result_bytes(self->problem);
    double flops = comparison->flops_per_byte + (comparison->work_file ? FLOPS_OF_A_ROUTINE : 0);
    double computing = (nodes * 1e-3 + 1e-6 * (1 + flops) * bytes) / speed;
    double ample = 0.1 + computing + 4 * bytes * comparison->work_per_byte +
                   4 * nodes * (nodes * startup + bytes * per_byte);
    return lab_gossip_is_auto(self->strategy) ? RACE_LENGTH * ample : ample;
}

double lab_gossip_time_limit(const lab_gossip_trial *self)
{
    double given = self->comparison->time_limit_seconds;
    return given > 0 ? given : lab_gossip_ample_seconds(self);
}

static lab_job *add_job(const lab_gossip_trial *self, lab_jobs *jobs, lab_run run,
                        const char *strategy, double start_seconds)
{
    const lab_gossip_comparison *comparison = self->comparison;
    double limit = fmin(start_seconds + lab_gossip_time_limit(self), 2e6);
    run.nodes = self->problem->load.nodes;
    run.has_time_limit = self->strategy->strict;
    run.time_limit = llround(1e9 * limit) * (HC_SECOND / 1000000000);
    lab_job *job = lab_jobs_add_run(jobs, run);
    job->weight = lab_gossip_weight(self->problem);
    job->memory_bytes = HOST_COPIES * (double)run.nodes * lab_gossip_result_bytes(self->problem) *
                        (comparison->operation->kind == LAB_ALLTOALL ? 2 : 1);
    if (strategy) {
        lab_job_argument(job, "--strategy=%s", strategy);
    }
    lab_job_words(job, "--operation %s --bytes %" PRId64 " --pieces %s --seed %" PRId64,
                  comparison->operation->name, self->problem->bytes, comparison->pieces,
                  comparison->options.seed);
    lab_job_words(job, "--work %.12g --flops %.12g %s --start %.9f", comparison->work_per_byte,
                  comparison->flops_per_byte, comparison->work_file ? "--own-work" : "",
                  start_seconds);
    return job;
}

/* A race takes longer than a run, and comes before the start. */
static double start_of(const lab_gossip_trial *self)
{
    double race = lab_gossip_is_auto(self->strategy) ? lab_gossip_ample_seconds(self) : 0;
    return fmax(LAB_GOSSIP_START_SECONDS, fmin(ceil(race), 1e5));
}

lab_job *lab_gossip_add_timing(const lab_gossip_trial *self, lab_jobs *jobs)
{
    const lab_gossip_comparison *comparison = self->comparison;
    hc_shape shape = comparison->options.shape;
    lab_gossip_watching *watching = hc_allocate(1, sizeof *watching);
    *watching = (lab_gossip_watching){
        (hc_time)start_of(self) * HC_SECOND, self->alone,
        comparison->wants_pictures && !lab_gossip_is_auto(self->strategy) &&
            hc_later(self->problem->load.nodes, (int64_t)shape.rows * shape.columns) <=
                LAB_GOSSIP_MAX_DRAWN_ROUTERS};
    bool is_explained = comparison->options.draw.number == 0 && !self->strategy->schedule;
    lab_run run = {.program = self->strategy->program,
                   .watch = is_explained ? lab_gossip_watch : NULL,
                   .watching = watching};
    /* The nominal run has checked the bytes, and no time of a bundled strategy depends on them. */
    bool is_hollow =
        comparison->options.draw.number && !self->strategy->strict && !comparison->work_file;
    run.hollow_bytes = is_hollow ? LEAST_HOLLOW_BYTES : 0;
    lab_job *job = add_job(self, jobs, run, NULL, start_of(self));
    if (is_hollow) {
        lab_job_words(job, "--unchecked");
    }
    return job;
}

/* A check does not wait for the start, so a late one only moves its time limit. */
lab_job *lab_gossip_add_check(const lab_gossip_trial *self, lab_jobs *jobs)
{
    lab_job *job =
        add_job(self, jobs, (lab_run){.program = self->strategy->strict}, self->strategy->name,
                1 + fmin(CHECKED_TURNS * lab_gossip_time_limit(self), 1e5));
    lab_job_words(job, "--check %d --root %" PRId64, CHECKED_TURNS, self->problem->load.nodes - 1);
    return job;
}

/* The nodes begin once the last is ready, so that the trace has no long sleep; nor has it a race.
 */
lab_job *lab_gossip_add_trace(const lab_gossip_trial *self, lab_jobs *jobs, const char *path)
{
    const lab_gossip_result *result = self->result;
    bool chose = lab_gossip_is_auto(self->strategy) && *result->chosen;
    return add_job(self, jobs, (lab_run){.program = self->strategy->program, .trace = path},
                   chose ? result->chosen : self->strategy->name, 1.01 * result->ready_seconds);
}

/* The figures of a case follow a line that has its turn under `key`. Null after the last.
 */
static const char *next_record(const char *at, const char *key, int64_t value)
{
    do {
        at = lab_job_next_figure(at, key);
    } while (at && strtoll(at, NULL, 10) != value);
    return at;
}

/* Returns how many nodes have reported. A user's routine may not take a time for each byte, so its
 * work is no part of the bound. */
static int64_t read_times(const lab_gossip_trial *self)
{
    lab_gossip_load *load = &self->problem->load;
    int64_t count = 0;
    for (const char *at = self->timed->out, *name;
         (at = next_record(at, "case", (int64_t)self->turn)) &&
         (name = lab_job_next_figure(at, "strategy"));
         count++) {
        self->result->ready_seconds =
            fmax(self->result->ready_seconds, lab_job_first_figure(at, "ready_seconds"));
        self->result->planning_seconds =
            fmax(self->result->planning_seconds, lab_job_first_figure(at, "planning_seconds"));
        if (!self->comparison->work_file) {
            load->work_per_byte =
                fmax(load->work_per_byte, lab_job_first_figure(at, "work_seconds_per_byte"));
        }
        snprintf(self->result->chosen, sizeof self->result->chosen, "%.*s",
                 (int)strcspn(name, "\n"), name);
        self->result->seconds = fmax(self->result->seconds, lab_job_first_figure(at, "seconds"));
    }
    return count;
}

/* The program's own finding comes first: whatever the run reports then follows from it. */
static char *cause_of(const lab_gossip_trial *self, const lab_job *job)
{
    const char *said = strstr(job->err, TRIAL_SAYS "node ");
    if (said) {
        said += strlen(TRIAL_SAYS);
        return hc_format("%.*s", (int)strcspn(said, "\n"), said);
    }
    if (job->status == HC_STATUS_OUT_OF_TIME) {
        return hc_format("still running at the time limit of %.3g s", lab_gossip_time_limit(self));
    }
    if (job->status == 0) {
        return hc_format("a node ended before the strategy did");
    }
    /* The time of a deadlock counts the sleep before the start, and would only puzzle. */
    const char *waits = job->result.cause ? strchr(job->result.cause, '\n') : NULL;
    if (job->status == HC_STATUS_DEADLOCK && waits && waits[1]) {
        waits += strspn(waits, "\n ");
        return hc_format("deadlock: %.*s", (int)strcspn(waits, "\n"), waits);
    }
    return lab_job_cause(job);
}

static void set_failure(const lab_gossip_trial *self, const lab_job *job, const char *circumstance)
{
    self->result->trouble = hc_format("failed%s: %s", circumstance, cause_of(self, job));
    self->result->failed = true;
    self->result->seconds = NAN;
}

/* The runs of a draw or of a search have none. */
static void read_findings(const lab_gossip_trial *self)
{
    static const char *const KEYS[] = LAB_GOSSIP_PART_KEYS;
    lab_gossip_result *result = self->result;
    const char *at = next_record(self->timed->out, "turn", (int64_t)self->turn);
    if (!at) {
        return;
    }
    const char *next = lab_job_next_figure(at, "turn");
    char *record = hc_format("%.*s", (int)(next ? (size_t)(next - at) : strlen(at)), at);
    result->messages = lab_job_first_figure(record, "messages");
    result->channel_wait_seconds = lab_job_first_figure(record, "channel_wait_seconds");
    for (int part = 0; part < LAB_PARTS; part++) {
        result->parts[part] = lab_job_first_figure(record, KEYS[part]);
    }
    const char *picture = lab_job_next_figure(record, "picture");
    result->picture = picture ? hc_format("%.*s", (int)strcspn(picture, "\n"), picture) : NULL;
    free(record);
}

static void read_lengths(const lab_gossip_trial *self)
{
    lab_gossip_load *load = &self->problem->load;
    const char *at = next_record(self->timed->out, "described", (int64_t)self->turn);
    load->total_bytes = lab_job_first_figure(at, "total_bytes");
    load->least_bytes = lab_job_first_figure(at, "least_bytes");
    load->largest_bytes = lab_job_first_figure(at, "largest_bytes");
}

void lab_gossip_collect(const lab_gossip_trial *self)
{
    int64_t nodes = self->problem->load.nodes;
    const lab_job *job = self->timed;
    if (next_record(job->out, "skipped", (int64_t)self->turn)) {
        self->result->trouble = hc_format("does not apply to %" PRId64 " nodes", nodes);
    } else if (read_times(self) < nodes || job->status != 0) {
        set_failure(self, job, "");
    } else if (self->checked && self->checked->status != 0) {
        set_failure(self, self->checked, " in the checked runs, where data comes only at msgwait");
    } else if (self->result->ready_seconds > (double)(self->turn + 1) * start_of(self)) {
        lab_refuse("the nodes take over %g s to get ready; use a faster machine", start_of(self));
    } else {
        read_findings(self);
        read_lengths(self);
    }
}
