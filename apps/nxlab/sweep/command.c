#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/sweep/sweep.h"
#include "hypercube/profile/units.h"
#include "hypercube/support/memory.h"

enum {
    MAX_RUNS = 10000,
    MAX_DRAWN_RUNS = 100000
};

enum {
    KEY_NODES = 'n',
    KEY_VARY = 0x100,
    KEY_AGAINST,
    KEY_VALUE,
    KEY_RATE,
    KEY_TIME_LIMIT,
    KEY_FAULTS,
    KEY_JITTER
};

static const struct argp_option OPTIONS[] = {
    {"nodes", KEY_NODES, "LIST", 0,
     "Node counts (default: those of --against, all of a shape, or 1..32)", 0},
    {"vary", KEY_VARY, "KEY=LIST", 0,
     "Run with each value in place of {KEY} in the arguments, or as the program's option if KEY "
     "starts with a dash, as the profile or the mesh if KEY is 'machine' or 'shape', or else as "
     "that profile key; may "
     "be repeated",
     0},
    {"value", KEY_VALUE, "LABEL", 0,
     "Compare the number that the program prints after LABEL, not its virtual time", 0},
    {"rate", KEY_RATE, "LABEL", 0, "As --value, for a number that rises with speed", 0},
    {"against", KEY_AGAINST, "FILE.csv", 0, "Your measurements, with columns nodes and seconds", 0},
    {"time-limit", KEY_TIME_LIMIT, "SECONDS", 0, "For nxrun: virtual time at which a run fails", 0},
    {"faults", KEY_FAULTS, "FILE", 0, "For nxrun: a fault script", 0},
    {"jitter", KEY_JITTER, "TIME", 0, "For nxrun: how far --seed may change timing", 0},
    {0},
};

typedef struct {
    lab_sweep_plan plan;
    const char *varied[LAB_SWEEP_MAX_KNOBS];
    size_t varied_count;
    const char *against;
    lab_run run; /* what all the runs share */
} request;

static hc_time time_of(const char *option, const char *text, hc_time bare_unit)
{
    hc_time time;
    hc_error error;
    if (!hc_parse_time(text, bare_unit, &time, &error)) {
        lab_refuse("%s: %s", option, error.text);
    }
    return time;
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    request *self = state->input;
    switch (key) {
    case KEY_NODES:
        lab_option_list(&self->plan.nodes, "--nodes", text, 1, HC_MAX_NODES);
        return 0;
    case KEY_VARY:
        if (self->varied_count == LAB_SWEEP_MAX_KNOBS) {
            lab_refuse("--vary: a sweep takes at most %d", LAB_SWEEP_MAX_KNOBS);
        }
        self->varied[self->varied_count++] = text;
        return 0;
    case KEY_VALUE:
    case KEY_RATE:
        if (*text == '\0') {
            lab_refuse("the label is empty; give the words that come before the number");
        }
        self->plan.label = text;
        self->plan.is_rate = key == KEY_RATE;
        return 0;
    case KEY_AGAINST:
        self->against = text;
        return 0;
    case KEY_TIME_LIMIT:
        self->run.has_time_limit = true;
        self->run.time_limit = time_of("--time-limit", text, HC_SECOND);
        return 0;
    case KEY_FAULTS:
        self->run.faults = text;
        return 0;
    case KEY_JITTER:
        self->run.has_jitter = true;
        self->run.jitter = time_of("--jitter", text, 0);
        return 0;
    case ARGP_KEY_ARG:
        self->plan.words = state->argv + state->next - 1;
        state->next = state->argc;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name a program to run, after --");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp PARSER = {
    .options = OPTIONS,
    .parser = parse,
    .args_doc = "-- PROGRAM [ARGUMENT...]",
    .doc = "Runs a program on each node count and with each varied value, and tabulates time, "
           "speed-up and efficiency.\v"
           "A LIST is like 2,4,6 or 2-8, or 1..32, which doubles. For example:\n"
           "  nxlab sweep --nodes 1..16 --vary n=32,64 -- jacobi --random {n}\n"
           "  nxlab sweep --nodes 8 --vary beta=0.4us,0.8us -- ./mine",
};

static void default_nodes(lab_sweep_plan *plan)
{
    hc_error error;
    for (size_t i = 0; i < plan->measurement_count; i++) {
        if (!lab_list_add(&plan->nodes, plan->measurements[i].nodes, &error)) {
            lab_refuse("--against has over %d node counts; choose some with --nodes", LAB_MAX_LIST);
        }
    }
    if (plan->nodes.count == 0) {
        lab_option_list(&plan->nodes, "",
                        plan->most_nodes ? hc_format("%d", plan->most_nodes) : "1..32", 1,
                        HC_MAX_NODES);
    }
}

static size_t count_runs(const lab_sweep_plan *plan)
{
    size_t runs = plan->variant_count * (plan->nodes.count ? plan->nodes.count : 1);
    if (runs > MAX_RUNS) {
        lab_refuse("--nodes and --vary make %zu runs, and the limit is %d", runs, MAX_RUNS);
    }
    if (runs * (size_t)plan->options.draw.count > MAX_DRAWN_RUNS) {
        lab_refuse("--uncertainty makes %zu runs, and the limit is %d",
                   runs * (size_t)plan->options.draw.count, MAX_DRAWN_RUNS);
    }
    return runs;
}

static void settle(request *self)
{
    lab_sweep_plan *plan = &self->plan;
    lab_sweep_vary(plan, self->varied, self->varied_count);
    count_runs(plan);
    if (self->against) {
        lab_sweep_read_measurements(plan, self->against);
    }
    if (plan->nodes.count == 0) {
        default_nodes(plan);
    }
    lab_list_sort(&plan->nodes);
    if (plan->most_nodes && plan->nodes.values[plan->nodes.count - 1] > plan->most_nodes) {
        lab_refuse("a shape holds only %d nodes; give fewer with --nodes", plan->most_nodes);
    }
}

static lab_job *add_job(const request *self, lab_jobs *jobs, size_t variant, int64_t nodes)
{
    const lab_sweep_plan *plan = &self->plan;
    lab_run run = self->run;
    if (plan->machines) {
        run.machine = lab_sweep_setting(plan, variant, (size_t)(plan->machines - plan->knobs));
    }
    for (size_t k = 0; k < plan->knob_count; k++) {
        if (plan->knobs[k].target == LAB_SWEEP_SHAPE) {
            run.shape = lab_option_shape("--vary shape", lab_sweep_setting(plan, variant, k));
        }
    }
    run.program = lab_sweep_fill(plan, variant, nodes, plan->words[0]);
    run.nodes = nodes;
    run.seeded = plan->options.seed_given;
    run.seed = plan->options.seed;
    run.for_people = true;
    lab_job *job = lab_jobs_add_run(jobs, run);
    job->weight = 1 + log2((double)nodes);
    for (size_t k = 0; k < plan->knob_count; k++) {
        const lab_sweep_knob *knob = &plan->knobs[k];
        if (knob->target == LAB_SWEEP_PROFILE_KEY) {
            lab_job_set(job, "%s=%s", knob->key, lab_sweep_setting(plan, variant, k));
        } else if (knob->target == LAB_SWEEP_OPTION) {
            lab_job_argument(job, "%s", knob->key);
            lab_job_argument(job, "%s", lab_sweep_setting(plan, variant, k));
        }
    }
    for (char **word = plan->words + 1; *word; word++) {
        lab_job_argument(job, "%s", lab_sweep_fill(plan, variant, nodes, *word));
    }
    return job;
}

static lab_sweep_run outcome(const lab_sweep_plan *plan, const lab_job *job)
{
    if (job->status != 0) {
        return (lab_sweep_run){NAN, NAN, NAN, lab_job_cause(job)};
    }
    lab_sweep_run run = {.seconds = job->result.seconds, .messages = job->result.messages};
    run.value = plan->label ? lab_job_value(job, plan->label) : run.seconds;
    if (plan->label && isnan(run.value)) {
        run.failure = hc_format("it printed no number after '%s'", plan->label);
    }
    return run;
}

/* Makes runs `first` to `end` - 1, but no draw of a run that failed. Returns how many failed. */
static size_t run_some(request *self, lab_jobs *jobs, size_t first, size_t end)
{
    lab_sweep_plan *plan = &self->plan;
    size_t count = count_runs(plan);
    lab_job **each = hc_allocate(end + 1, sizeof *each);
    for (size_t i = first; i < end; i++) {
        lab_jobs_use_draw(jobs, (int32_t)(i / count));
        if (!plan->runs[i % count].failure) {
            each[i] = add_job(self, jobs, i % count / plan->nodes.count,
                              plan->nodes.values[i % plan->nodes.count]);
        }
    }
    lab_jobs_run(jobs, first ? "draws" : "sweep");
    size_t refusals = 0;
    size_t failures = 0;
    for (size_t i = first; i < end; i++) {
        plan->runs[i] = each[i] ? outcome(plan, each[i]) : (lab_sweep_run){NAN, NAN, NAN, NULL};
        refusals += each[i] && each[i]->status == HC_STATUS_BAD_INPUT;
        failures += plan->runs[i].failure != NULL;
    }
    if (first == 0 && refusals == count) {
        lab_job_require(each[0]);
    }
    free(each);
    return failures;
}

/* Returns whether every run worked. */
static bool run_all(request *self)
{
    lab_sweep_plan *plan = &self->plan;
    size_t count = count_runs(plan);
    size_t all = count * (size_t)(plan->options.draw.count + 1);
    plan->runs = hc_allocate(all, sizeof *plan->runs);
    lab_jobs *jobs = lab_jobs_create(&plan->options);
    size_t failures = run_some(self, jobs, 0, count);
    failures += run_some(self, jobs, count, all);
    lab_jobs_destroy(jobs);
    return failures == 0;
}

int lab_sweep(int argc, char **argv)
{
    request self = {.plan = {.options.seed = LAB_NO_SEED, .variant_count = 1}};
    lab_options_parse(&self.plan.options, LAB_ALL_OPTIONS | LAB_UNCERTAINTY | LAB_SHAPE, &PARSER,
                      &self, argc, argv);
    settle(&self);
    bool worked = run_all(&self);
    lab_sweep_show(&self.plan);
    return worked ? 0 : 1;
}
