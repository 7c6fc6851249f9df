#include "apps/nxlab/papers/mars/study.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/scratch.h"
#include "hypercube/support/memory.h"

/* As shares of the undisturbed run. The last absence ends before that run would have. */
static const double FIRST_ABSENCE = 0.05;
static const double BETWEEN_ABSENCES = 0.08;
static const double ABSENCE = 0.1;

typedef struct {
    int64_t workers;
    int64_t block;
    const char *script; /* or null */
    const char *option; /* or null */
} variant;

static lab_mars_run add_run(const lab_mars_study *self, const lab_mars_plan *plan, lab_jobs *jobs,
                            variant how)
{
    lab_job *job = lab_jobs_nxrun(jobs, self->machine, how.workers + 1);
    if (how.script != NULL) {
        lab_job_argument(job, "--faults=%s", how.script);
    }
    lab_job_words(job, "invert --random %" PRId64 " --block %" PRId64 " %s", plan->order, how.block,
                  how.option != NULL ? how.option : "");
    job->weight = 1 + (double)plan->order / (double)how.block / 16;
    job->brief_stats = true;
    return (lab_mars_run){job, how.workers};
}

double lab_mars_value(lab_mars_run run, const char *label)
{
    lab_job_require(run.job);
    return lab_job_value(run.job, label);
}

void lab_mars_add_block_runs(lab_mars_study *self, const lab_mars_plan *plan, lab_jobs *jobs)
{
    /* With nothing to share out, one block is quickest. */
    self->alone = add_run(self, plan, jobs, (variant){.block = plan->order});
    for (size_t i = 0; i < plan->blocks.count; i++) {
        variant how = {.workers = plan->workers, .block = plan->blocks.values[i]};
        self->keeping[i] = add_run(self, plan, jobs, how);
        how.option = "--naive";
        self->naive[i] = add_run(self, plan, jobs, how);
    }
}

static void plan_absences(lab_mars_study *self, const lab_mars_plan *plan)
{
    double start = lab_mars_value(self->keeping[self->best], "started");
    double seconds = lab_mars_value(self->keeping[self->best], "seconds");
    for (int i = 0; i < LAB_MARS_EVENTS; i++) {
        double from = start + (FIRST_ABSENCE + i * BETWEEN_ABSENCES) * seconds;
        lab_absence absence = {(int32_t)(1 + i % plan->workers), HC_NODE_RECLAIMED, from,
                               from + ABSENCE * seconds};
        lab_absences_add(&self->absences[LAB_MARS_RECLAIMS], absence);
        absence.cause = HC_NODE_CRASHED;
        lab_absences_add(&self->absences[LAB_MARS_CRASHES], absence);
    }
    /* The paper's idle share, with its working day shrunk to the length of the run. */
    lab_owners owners = {.nodes = (int32_t)plan->workers + 1,
                         .seconds = start + 2 * seconds,
                         .idle_share = LAB_MARS_IDLE_SHARE,
                         .visit_seconds = seconds / 24,
                         .mtbf_seconds = seconds * LAB_MARS_MTBF_SECONDS / (24 * 3600),
                         .repair_seconds = seconds / 24,
                         .seed = (uint64_t)plan->seed};
    lab_absences_draw(&self->absences[LAB_MARS_OWNERS], &owners);
}

static const char *write_script(const lab_absences *absences)
{
    char *script = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&script, &bytes);
    if (!stream) {
        lab_fail("out of memory");
    }
    lab_absences_write(absences, stream);
    fclose(stream);
    const char *path = lab_scratch_text("%s", script);
    free(script);
    return path;
}

void lab_mars_add_later_runs(lab_mars_study *self, const lab_mars_plan *plan, lab_jobs *jobs)
{
    for (size_t i = 0; i < plan->blocks.count; i++) {
        if (lab_mars_value(self->keeping[i], "seconds") <
            lab_mars_value(self->keeping[self->best], "seconds")) {
            self->best = i;
        }
    }
    int64_t block = plan->blocks.values[self->best];
    for (int i = 0; i < LAB_MARS_SCALES; i++) {
        variant how = {.workers = 1 << i, .block = block};
        self->scaled[i] = how.workers == plan->workers ? self->keeping[self->best]
                                                       : add_run(self, plan, jobs, how);
    }
    plan_absences(self, plan);
    for (int i = 0; i < LAB_MARS_SCENARIOS; i++) {
        variant how = {plan->workers, block, write_script(&self->absences[i]), NULL};
        self->disturbed[i] = add_run(self, plan, jobs, how);
        if (i < LAB_MARS_OWNERS) {
            how.option = "--log";
            self->logged[i] = add_run(self, plan, jobs, how);
        }
    }
}

static double joint_speed(const lab_mars_study *self, int64_t workers)
{
    double speed = 0;
    for (int32_t node = 1; node <= workers; node++) {
        speed += hc_machine_speed(hc_profile_machine(self->profile), node);
    }
    return speed;
}

static double perfect_seconds(const lab_mars_study *self, int64_t workers)
{
    return lab_mars_value(self->alone, "seconds") *
           hc_machine_speed(hc_profile_machine(self->profile), 0) / joint_speed(self, workers);
}

double lab_mars_efficiency(const lab_mars_study *self, lab_mars_run run)
{
    return 100 * perfect_seconds(self, run.workers) / lab_mars_value(run, "seconds");
}

double lab_mars_gain(const lab_mars_study *self, size_t block)
{
    return lab_mars_value(self->naive[block], "seconds") /
           lab_mars_value(self->keeping[block], "seconds");
}

double lab_mars_port_bound(const lab_mars_study *self, lab_mars_run run)
{
    const hc_machine *machine = hc_profile_machine(self->profile);
    if (machine->all_ports || machine->beta == 0) {
        return NAN;
    }
    double bytes = fmax(lab_mars_value(run, "sent"), lab_mars_value(run, "received"));
    return fmin(100,
                100 * perfect_seconds(self, run.workers) / (bytes * hc_seconds(machine->beta)));
}

static double node_time(const lab_mars_study *self, lab_mars_run run)
{
    return lab_mars_value(run, "seconds") * joint_speed(self, run.workers);
}

double lab_mars_time_lost(const lab_mars_study *self, lab_mars_scenario scenario)
{
    double start = lab_mars_value(self->disturbed[scenario], "started");
    double end = start + lab_mars_value(self->disturbed[scenario], "seconds");
    double lost =
        lab_absences_cost(&self->absences[scenario], hc_profile_machine(self->profile), start, end);
    return 100 * lost / node_time(self, self->keeping[self->best]);
}

double lab_mars_cost_of_adapting(const lab_mars_study *self, lab_mars_scenario scenario)
{
    double ratio =
        node_time(self, self->disturbed[scenario]) / node_time(self, self->keeping[self->best]);
    return 100 * (ratio - 1) - lab_mars_time_lost(self, scenario);
}

lab_mars_work lab_mars_work_done(lab_mars_run run)
{
    size_t units = (size_t)lab_mars_value(run, "units");
    struct {
        long next_step;
        bool repeated;
    } *seen = hc_allocate(units + 1, sizeof *seen);
    lab_mars_work work = {0};
    for (char *at = run.job->out; (at = strstr(at, " did unit ")) != NULL;) {
        size_t unit = strtoul(at + strlen(" did unit "), &at, 10);
        long step = strtol(at + strlen(" step "), &at, 10);
        work.operations += strtod(at + strlen(":"), &at);
        if (step < seen[unit].next_step && !seen[unit].repeated) {
            seen[unit].repeated = true;
            work.repeated_units++;
        }
        seen[unit].next_step = step + 1;
    }
    free(seen);
    return work;
}

void lab_mars_study_release(lab_mars_study *self)
{
    for (int i = 0; i < LAB_MARS_SCENARIOS; i++) {
        free(self->absences[i].items);
    }
    hc_profile_destroy(self->profile);
}
