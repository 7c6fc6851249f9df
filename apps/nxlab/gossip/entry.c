#include "apps/nxlab/gossip/entry.h"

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

lab_gossip_result *lab_gossip_result_of(const lab_gossip_entry *self)
{
    return &self->problem->results[self->strategy];
}

static bool is_own(const lab_gossip_entry *self)
{
    return self->contest->strategies[self->strategy].own;
}

double lab_gossip_ample_seconds(const lab_gossip_entry *self)
{
    const hc_machine *machine = hc_profile_machine(self->contest->options.profile);
    double nodes = (double)self->problem->load.nodes;
    double startup = hc_seconds(machine->alpha_short + machine->alpha_long);
    double per_byte = hc_seconds(machine->beta);
    for (int i = 0; i < lab_gossip_dimension(self->problem->load.nodes); i++) {
        startup += hc_seconds(machine->hop_long) + 3 * hc_seconds(machine->dimension_latency[i]);
        per_byte = fmax(per_byte, hc_seconds(machine->dimension_beta[i]));
    }
    double bytes = (double)self->problem->bytes;
    double computing = nodes * (1e-3 + 1e-6 * bytes) / machine->speed;
    return 0.1 + computing + 4 * nodes * bytes * self->contest->work_per_byte +
           4 * nodes * nodes * (startup + bytes * per_byte);
}

double lab_gossip_time_limit(const lab_gossip_entry *self)
{
    double given = self->contest->time_limit_seconds;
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

lab_job *lab_gossip_add_job(const lab_gossip_entry *self, lab_jobs *jobs, double start_seconds,
                            const char *trace)
{
    const lab_gossip_contest *contest = self->contest;
    double nodes = (double)self->problem->load.nodes;
    lab_job *job = lab_jobs_nxrun(jobs, NULL, self->problem->load.nodes);
    job->brief_stats = true;
    job->weight = 100 + 10 * nodes + nodes * nodes * (0.2 + (double)self->problem->bytes / 4096);
    job->memory_bytes = HOST_COPIES * nodes * nodes * (double)self->problem->bytes;
    if (trace) {
        lab_job_argument(job, "--trace=%s", trace);
    } else {
        lab_job_words(job, "--stats-interval %g", LAB_GOSSIP_START_SECONDS);
    }
    if (is_own(self)) {
        lab_job_words(job, "--time-limit %.9f",
                      fmin(start_seconds + lab_gossip_time_limit(self), 2e6));
    }
    lab_job_argument(job, "%s", is_own(self) ? contest->own_program : contest->program);
    lab_job_argument(job, "--strategy=%s", contest->strategies[self->strategy].name);
    lab_job_words(job, "--bytes %" PRId64 " --pieces %s --seed %" PRId64 " --work %.12g",
                  self->problem->bytes, contest->pieces, contest->options.seed,
                  contest->work_per_byte);
    lab_job_words(job, "--start %.9f", start_seconds);
    if (strcmp(contest->strategies[self->strategy].name, "auto") == 0) {
        add_costs(job, hc_profile_machine(contest->options.profile));
    }
    return job;
}

/* Returns how many nodes have reported. */
static int64_t read_times(const lab_gossip_entry *self)
{
    lab_gossip_result *result = lab_gossip_result_of(self);
    char *label = hc_format(" %" PRId64 " bytes: ready at ", self->problem->bytes);
    int64_t count = 0;
    for (const char *at = self->timed->out; (at = strstr(at, label)); count++) {
        char *end;
        result->ready_seconds = fmax(result->ready_seconds, strtod(at + strlen(label), &end));
        const char *name = strncmp(end, " s; ", 4) == 0 ? end + 4 : end;
        at = strstr(name, " took ");
        if (!at) {
            break;
        }
        snprintf(result->chosen, sizeof result->chosen, "%.*s", (int)(at - name), name);
        result->seconds = fmax(result->seconds, strtod(at + strlen(" took "), NULL));
    }
    free(label);
    return count;
}

/* The trial's own finding comes first: whatever nxrun reports then follows from it. */
static char *cause_of(const lab_gossip_entry *self, const lab_job *job)
{
    const char *said = strstr(job->err, TRIAL_SAYS "node ");
    if (said) {
        said += strlen(TRIAL_SAYS);
        return hc_format("%.*s", (int)strcspn(said, "\n"), said);
    }
    if (job->status == LAB_JOB_OUT_OF_TIME) {
        return hc_format("still running at the time limit of %.3g s", lab_gossip_time_limit(self));
    }
    if (job->status == 0) {
        return hc_format("a node ended before the gossip did");
    }
    /* The time of a deadlock counts the sleep before the start, and would only puzzle. */
    char *cause = lab_job_cause(job);
    const char *waits = strstr(cause, " s: ");
    if (job->status == LAB_JOB_DEADLOCK && waits) {
        char *shorter = hc_format("deadlock%s", waits + strlen(" s"));
        free(cause);
        return shorter;
    }
    return cause;
}

static void set_failure(const lab_gossip_entry *self, const lab_job *job, const char *circumstance)
{
    lab_gossip_result *result = lab_gossip_result_of(self);
    char *cause = cause_of(self, job);
    result->trouble = hc_format("failed%s: %s", circumstance, cause);
    result->failed = true;
    result->seconds = NAN;
    free(cause);
}

static double printed(const lab_gossip_entry *self, const char *what)
{
    char *label = hc_format("%" PRId64 " bytes: %s", self->problem->bytes, what);
    double value = lab_job_value(self->timed, label);
    free(label);
    return value;
}

/* Interval 0 is the wait for the first start. Those after the last traffic have no row. */
static double counted(const lab_gossip_entry *self, const char *key)
{
    const json_t *intervals = json_object_get(self->timed->stats, "intervals");
    size_t last = self->alone ? json_array_size(intervals) : self->turn + 1;
    double sum = 0;
    for (size_t i = self->turn + 1; i <= last; i++) {
        sum += json_number_value(json_object_get(json_array_get(intervals, i), key));
    }
    return sum;
}

static void read_traffic(const lab_gossip_entry *self)
{
    lab_gossip_result *result = lab_gossip_result_of(self);
    lab_gossip_load *load = &self->problem->load;
    result->messages = counted(self, "messages");
    /* A queue at the sender's own port is no contention: it is how sends are pipelined. */
    double contended =
        counted(self, "channel_wait_seconds") - counted(self, "own_port_wait_seconds");
    result->channel_wait_seconds = fmax(0, round(1e10 * contended / (double)load->nodes)) / 1e10;
    load->total_bytes = printed(self, "total");
    load->least_bytes = printed(self, "least");
}

void lab_gossip_collect(const lab_gossip_entry *self)
{
    lab_gossip_result *result = lab_gossip_result_of(self);
    int64_t nodes = self->problem->load.nodes;
    const lab_job *job = self->timed;
    if (job->status == LAB_JOB_REFUSED && strstr(job->err, "does not apply")) {
        result->trouble = hc_format("does not apply to %" PRId64 " nodes", nodes);
    } else if (read_times(self) < nodes || job->status != 0) {
        set_failure(self, job, "");
    } else if (self->checked && self->checked->status != 0) {
        set_failure(self, self->checked, " in repeated runs with a callback");
    } else if (result->ready_seconds > (double)(self->turn + 1) * LAB_GOSSIP_START_SECONDS) {
        lab_refuse("the nodes take over %g s to get ready; use a faster machine",
                   LAB_GOSSIP_START_SECONDS);
    } else {
        read_traffic(self);
    }
}
