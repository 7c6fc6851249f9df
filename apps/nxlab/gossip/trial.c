#include "apps/nxlab/gossip/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "hypercube/support/memory.h"

#define TRIAL_SAYS "gossip: "

enum {
    HOST_COPIES = 3 /* of each byte gathered, with those in messages and scratch room */
};

double lab_gossip_ample_seconds(const lab_gossip_trial *self)
{
    const hc_machine *machine = hc_profile_machine(self->comparison->options.profile);
    double nodes = (double)self->problem->load.nodes;
    double startup = hc_seconds(machine->alpha_short + machine->alpha_long);
    double per_byte = hc_seconds(machine->beta);
    for (int i = 0; i < lab_gossip_dimension(self->problem->load.nodes); i++) {
        startup += hc_seconds(machine->hop_long) + 3 * hc_seconds(machine->dimension_latency[i]);
        per_byte = fmax(per_byte, hc_seconds(machine->dimension_beta[i]));
    }
    double bytes = (double)self->problem->bytes;
    double computing = nodes * (1e-3 + 1e-6 * bytes) / machine->speed;
    return 0.1 + computing + 4 * nodes * bytes * self->comparison->work_per_byte +
           4 * nodes * nodes * (startup + bytes * per_byte);
}

double lab_gossip_time_limit(const lab_gossip_trial *self)
{
    double given = self->comparison->time_limit_seconds;
    return given > 0 ? given : lab_gossip_ample_seconds(self);
}

static void add_costs(lab_job *job, const hc_machine *machine)
{
    lab_job_words(job, "--alpha-short %.12g --alpha-long %.12g --beta %.12g --short-limit %" PRId64,
                  hc_seconds(machine->alpha_short), hc_seconds(machine->alpha_long),
                  hc_seconds(machine->beta), machine->short_limit_bytes);
    lab_job_words(job, "--hop %.12g %s", hc_seconds(machine->hop_short),
                  machine->all_ports ? "--all-ports" : "");
}

lab_job *lab_gossip_add_job(const lab_gossip_trial *self, lab_jobs *jobs, double start_seconds,
                            const char *trace)
{
    const lab_gossip_comparison *comparison = self->comparison;
    double nodes = (double)self->problem->load.nodes;
    double limit = fmin(start_seconds + lab_gossip_time_limit(self), 2e6);
    lab_run run = {.program = self->strategy->own ? comparison->own_program : comparison->program,
                   .nodes = self->problem->load.nodes,
                   .trace = trace,
                   .interval = trace ? 0 : (hc_time)LAB_GOSSIP_START_SECONDS * HC_SECOND,
                   .has_time_limit = self->strategy->own,
                   .time_limit = llround(1e9 * limit) * (HC_SECOND / 1000000000)};
    lab_job *job = lab_jobs_add_run(jobs, run);
    job->weight = 100 + 10 * nodes + nodes * nodes * (0.2 + (double)self->problem->bytes / 4096);
    job->memory_bytes = HOST_COPIES * nodes * nodes * (double)self->problem->bytes;
    lab_job_argument(job, "--strategy=%s", self->strategy->name);
    lab_job_words(job, "--bytes %" PRId64 " --pieces %s --seed %" PRId64 " --work %.12g",
                  self->problem->bytes, comparison->pieces, comparison->options.seed,
                  comparison->work_per_byte);
    lab_job_words(job, "--start %.9f", start_seconds);
    if (strcmp(self->strategy->name, "auto") == 0) {
        add_costs(job, hc_profile_machine(comparison->options.profile));
    }
    return job;
}

/* The figures of this case follow a line that has its size under `key`. Null after the last. */
static const char *next_record(const lab_gossip_trial *self, const char *at, const char *key)
{
    do {
        at = lab_job_next_figure(at, key);
    } while (at && strtoll(at, NULL, 10) != self->problem->bytes);
    return at;
}

static double figure(const char *record, const char *key)
{
    const char *text = lab_job_next_figure(record, key);
    return text ? strtod(text, NULL) : NAN;
}

/* Returns how many nodes have reported. */
static int64_t read_times(const lab_gossip_trial *self)
{
    int64_t count = 0;
    for (const char *at = self->timed->out, *name;
         (at = next_record(self, at, "bytes")) && (name = lab_job_next_figure(at, "strategy"));
         count++) {
        self->result->ready_seconds =
            fmax(self->result->ready_seconds, figure(at, "ready_seconds"));
        snprintf(self->result->chosen, sizeof self->result->chosen, "%.*s",
                 (int)strcspn(name, "\n"), name);
        self->result->seconds = fmax(self->result->seconds, figure(at, "seconds"));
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
        return hc_format("a node ended before the gossip did");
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

/* As `nxrun --stats' gives it, so that the two agree where a result is rounded. */
static double to_15_digits(double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    return strtod(digits, NULL);
}

/* Interval 0 is the wait for the first start. */
static void read_traffic(const lab_gossip_trial *self)
{
    const lab_result *run = &self->timed->result;
    lab_gossip_load *load = &self->problem->load;
    double waited = 0;
    double at_own_port = 0;
    self->result->messages = 0;
    for (size_t i = self->turn + 1; i < run->interval_count && (self->alone || i == self->turn + 1);
         i++) {
        self->result->messages += (double)run->intervals[i].messages;
        waited += to_15_digits(run->intervals[i].channel_wait_seconds);
        at_own_port += to_15_digits(run->intervals[i].own_port_wait_seconds);
    }
    /* A queue at the sender's own port is no contention: it is how sends are pipelined. */
    double contended = waited - at_own_port;
    self->result->channel_wait_seconds =
        fmax(0, round(1e10 * contended / (double)load->nodes)) / 1e10;
    const char *record = next_record(self, self->timed->out, "case_bytes");
    load->total_bytes = figure(record, "total_bytes");
    load->least_bytes = figure(record, "least_bytes");
}

void lab_gossip_collect(const lab_gossip_trial *self)
{
    int64_t nodes = self->problem->load.nodes;
    const lab_job *job = self->timed;
    if (job->status == HC_STATUS_BAD_INPUT && lab_job_figure(job, "applies") == 0) {
        self->result->trouble = hc_format("does not apply to %" PRId64 " nodes", nodes);
    } else if (read_times(self) < nodes || job->status != 0) {
        set_failure(self, job, "");
    } else if (self->checked && self->checked->status != 0) {
        set_failure(self, self->checked, " in repeated runs with a callback");
    } else if (self->result->ready_seconds > (double)(self->turn + 1) * LAB_GOSSIP_START_SECONDS) {
        lab_refuse("the nodes take over %g s to get ready; use a faster machine",
                   LAB_GOSSIP_START_SECONDS);
    } else {
        read_traffic(self);
    }
}
