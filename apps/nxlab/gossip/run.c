/* Each strategy runs each case in an emulator of its own, so a failure costs one row. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/contest.h"
#include "hypercube/support/memory.h"

/* All nodes sleep until then, which is long after the slowest is ready, and begin together. */
#define START_SECONDS 1000.0

/* Every node holds every piece, and the host must hold every node. */
#define MAX_HOST_BYTES (1024.0 * 1024 * 1024)
#define MAX_TOTAL_BYTES (128.0 * 1024 * 1024)

#define TRIAL_SAYS "gossip: "

enum {
    HOST_COPIES = 3, /* of each byte gathered, with those in messages and scratch room */
    CHECKED_TURNS = 3,
    STATUS_REFUSED = 2,
    STATUS_DEADLOCK = 3,
    STATUS_TIME_LIMIT = 4
};

/* One strategy on one case. */
typedef struct {
    const lab_gossip_contest *contest;
    lab_gossip_case *problem;
    size_t strategy;
    lab_job *timed;
    lab_job *checked; /* for the user's strategy; the bundled ones have their tests */
} entry;

static lab_gossip_result *result_of(const entry *self)
{
    return &self->problem->results[self->strategy];
}

static bool is_own(const entry *self)
{
    return self->contest->strategies[self->strategy].own;
}

/* Several times what it would take to send every piece to every node, one message at a time. */
static double time_limit(const entry *self)
{
    if (self->contest->time_limit_seconds > 0) {
        return self->contest->time_limit_seconds;
    }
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

static void add_costs(lab_job *job, const hc_machine *machine)
{
    lab_job_words(job, "--alpha-short %.12g --alpha-long %.12g --beta %.12g --short-limit %" PRId64,
                  hc_seconds(machine->alpha_short), hc_seconds(machine->alpha_long),
                  hc_seconds(machine->beta), machine->short_limit_bytes);
    lab_job_words(job, "--hop %.12g %s", hc_seconds(machine->hop_short),
                  machine->all_ports ? "--all-ports" : "");
}

static lab_job *add_job(const entry *self, lab_jobs *jobs, double start, const char *trace)
{
    const lab_gossip_contest *contest = self->contest;
    double nodes = (double)self->problem->load.nodes;
    lab_job *job = lab_jobs_nxrun(jobs, NULL, self->problem->load.nodes);
    job->brief_stats = true;
    job->weight = 100 + 10 * nodes + nodes * nodes * (0.2 + (double)self->problem->bytes / 4096);
    job->memory_bytes = HOST_COPIES * nodes * nodes * (double)self->problem->bytes;
    if (trace) {
        lab_job_argument(job, "--trace=%s", trace);
    }
    if (is_own(self)) {
        lab_job_words(job, "--time-limit %.9f", fmin(start + time_limit(self), 2e6));
    }
    lab_job_argument(job, "%s", is_own(self) ? contest->own_program : contest->program);
    lab_job_argument(job, "--strategy=%s", contest->strategies[self->strategy].name);
    lab_job_words(job, "--bytes %" PRId64 " --pieces %s --seed %" PRId64 " --work %.12g",
                  self->problem->bytes, contest->pieces, contest->options.seed,
                  contest->work_per_byte);
    lab_job_words(job, "--start %.9f", start);
    add_costs(job, hc_profile_machine(contest->options.profile));
    return job;
}

/* Returns how many nodes have reported. */
static int64_t read_times(const lab_job *job, lab_gossip_result *result)
{
    int64_t count = 0;
    for (const char *at = job->out; (at = strstr(at, ": ready at ")); count++) {
        char *end;
        result->ready_seconds =
            fmax(result->ready_seconds, strtod(at + strlen(": ready at "), &end));
        const char *name = strncmp(end, " s; ", 4) == 0 ? end + 4 : end;
        at = strstr(name, " took ");
        if (!at) {
            break;
        }
        snprintf(result->chosen, sizeof result->chosen, "%.*s", (int)(at - name), name);
        result->seconds = fmax(result->seconds, strtod(at + strlen(" took "), NULL));
    }
    return count;
}

/* The trial's own finding comes first: whatever nxrun reports then follows from it. */
static char *cause_of(const entry *self, const lab_job *job)
{
    const char *said = strstr(job->err, TRIAL_SAYS "node ");
    if (said) {
        said += strlen(TRIAL_SAYS);
        return hc_format("%.*s", (int)strcspn(said, "\n"), said);
    }
    if (job->status == STATUS_TIME_LIMIT) {
        return hc_format("still running at the time limit of %.3g s", time_limit(self));
    }
    if (job->status == 0) {
        return hc_format("a node ended before the gossip did");
    }
    /* The time of a deadlock counts the sleep before the start, and would only puzzle. */
    char *cause = lab_job_cause(job);
    const char *waits = strstr(cause, " s: ");
    if (job->status == STATUS_DEADLOCK && waits) {
        char *shorter = hc_format("deadlock%s", waits + strlen(" s"));
        free(cause);
        return shorter;
    }
    return cause;
}

static void set_failure(const entry *self, const lab_job *job, const char *circumstance)
{
    lab_gossip_result *result = result_of(self);
    char *cause = cause_of(self, job);
    result->trouble = hc_format("failed%s: %s", circumstance, cause);
    result->failed = true;
    result->seconds = NAN;
    free(cause);
}

static void collect(const entry *self)
{
    lab_gossip_result *result = result_of(self);
    lab_gossip_load *load = &self->problem->load;
    const lab_job *job = self->timed;
    if (job->status == STATUS_REFUSED && strstr(job->err, "does not apply")) {
        result->trouble = hc_format("does not apply to %" PRId64 " nodes", load->nodes);
    } else if (read_times(job, result) < load->nodes || job->status != 0) {
        set_failure(self, job, "");
    } else if (self->checked && self->checked->status != 0) {
        set_failure(self, self->checked, " in repeated runs with a callback");
    } else if (result->ready_seconds > START_SECONDS) {
        lab_refuse("the nodes take over %g s to get ready; use a faster machine", START_SECONDS);
    } else {
        result->messages = lab_job_stat(job, "messages");
        /* A queue at the sender's own port is no contention: it is how sends are pipelined. */
        double contended =
            lab_job_stat(job, "channel_wait_seconds") - lab_job_stat(job, "own_port_wait_seconds");
        result->channel_wait_seconds = contended < 1e-10 ? 0 : contended / (double)load->nodes;
        load->total_bytes = lab_job_value(job, "bytes: total");
        load->least_bytes = lab_job_value(job, ", least");
    }
}

static bool fits(const lab_gossip_case *problem)
{
    double total = (double)problem->load.nodes * (double)problem->bytes;
    return total <= MAX_TOTAL_BYTES && total * (double)problem->load.nodes <= MAX_HOST_BYTES;
}

static void queue(entry *self, lab_jobs *jobs)
{
    if (!fits(self->problem)) {
        result_of(self)->trouble = hc_format("left out: the nodes would hold over 1 GiB in all");
        return;
    }
    self->timed = add_job(self, jobs, START_SECONDS, NULL);
    if (is_own(self)) {
        /* A check does not wait for the start, so a late one only moves its time limit. */
        self->checked = add_job(self, jobs, 1 + fmin(CHECKED_TURNS * time_limit(self), 1e5), NULL);
        lab_job_words(self->checked, "--check %d", CHECKED_TURNS);
    }
}

/* Runs strategies first to end - 1 on some cases. Returns whether any met the time limit. */
static bool run_batch(lab_gossip_contest *self, size_t first, size_t end, lab_gossip_case *cases,
                      size_t case_count)
{
    size_t count = (end - first) * case_count;
    entry *entries = hc_allocate(count + 1, sizeof *entries);
    lab_jobs *jobs = lab_jobs_create(&self->options);
    for (size_t i = 0; i < count; i++) {
        entries[i] = (entry){self, &cases[i % case_count], first + i / case_count, NULL, NULL};
        queue(&entries[i], jobs);
    }
    lab_jobs_run(jobs, end - first == 1 ? self->strategies[first].name : "gossip");
    bool too_slow = false;
    for (const entry *it = entries; it < entries + count; it++) {
        if (it->timed) {
            collect(it);
            too_slow = too_slow || it->timed->status == STATUS_TIME_LIMIT;
        }
    }
    lab_jobs_destroy(jobs);
    free(entries);
    return too_slow;
}

/* A strategy that spins is slow to emulate. So each cube's smallest case runs alone, before its
 * others, and the first time limit is the last. */
static void run_own(lab_gossip_contest *self, size_t own)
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
            hc_format("left out, since a smaller case met the time limit");
    }
}

void lab_gossip_run(lab_gossip_contest *self)
{
    /* The large cases spend most of their time in page faults, unless malloc takes huge pages. */
    setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432", 0);
    self->cases = hc_allocate(self->case_count, sizeof *self->cases);
    for (size_t i = 0; i < self->case_count; i++) {
        lab_gossip_case *problem = &self->cases[i];
        problem->bytes = self->bytes.values[i % self->bytes.count];
        problem->load = (lab_gossip_load){self->nodes.values[i / self->bytes.count], NAN, NAN,
                                          self->work_per_byte};
        for (size_t s = 0; s < self->strategy_count; s++) {
            problem->results[s] =
                (lab_gossip_result){.seconds = NAN, .channel_wait_seconds = NAN, .messages = NAN};
        }
    }
    if (!fits(&self->cases[0])) {
        lab_refuse("%" PRId64 " nodes with pieces of %" PRId64 " bytes are past the limit of 1 GiB "
                   "on all nodes together; give fewer --nodes or --bytes",
                   self->nodes.values[0], self->bytes.values[0]);
    }
    size_t bundled = self->strategy_count - (self->own_program ? 1 : 0);
    run_batch(self, 0, bundled, self->cases, self->case_count);
    if (self->own_program) {
        run_own(self, bundled);
    }
}

/* With several runs, each one's strategy and case go before the file's ending. */
static char *trace_path(const entry *self)
{
    const lab_gossip_contest *contest = self->contest;
    if (contest->case_count * contest->strategy_count == 1) {
        return hc_format("%s", contest->trace);
    }
    const char *ending = strrchr(contest->trace, '.');
    char *path = hc_format("%.*s-%s", (int)(ending - contest->trace), contest->trace,
                           contest->strategies[self->strategy].name);
    if (contest->case_count > 1) {
        lab_append(&path, "-%" PRId64 "-%" PRId64, self->problem->load.nodes, self->problem->bytes);
    }
    lab_append(&path, "%s", ending);
    return path;
}

/* A strategy that failed before fails again, and its trace shows how. */
static void announce_trace(const entry *self)
{
    if (!result_of(self)->failed || self->timed->status == STATUS_REFUSED ||
        strstr(self->timed->err, "nxrun: cannot write")) {
        lab_job_require(self->timed);
    }
    char *path = trace_path(self);
    fprintf(stderr, "nxlab: wrote %s\n", path);
    free(path);
}

void lab_gossip_trace(const lab_gossip_contest *self)
{
    size_t count = self->case_count * self->strategy_count;
    entry *entries = hc_allocate(count, sizeof *entries);
    lab_jobs *jobs = lab_jobs_create(&self->options);
    for (size_t i = 0; i < count; i++) {
        entry *it = &entries[i];
        *it = (entry){self, &self->cases[i / self->strategy_count], i % self->strategy_count, NULL,
                      NULL};
        if (!result_of(it)->trouble || result_of(it)->failed) {
            char *path = trace_path(it);
            /* The nodes begin once the last is ready, so that the trace has no long sleep. */
            it->timed = add_job(it, jobs, 1.01 * result_of(it)->ready_seconds, path);
            free(path);
        }
    }
    lab_jobs_run(jobs, "traces");
    for (const entry *it = entries; it < entries + count; it++) {
        if (it->timed) {
            announce_trace(it);
        }
    }
    lab_jobs_destroy(jobs);
    free(entries);
}
