/* The runs of `jacobi`: first the paper's experiments, then those that would explain a miss. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "apps/nxlab/papers/jacobi/study.h"
#include "hypercube/support/memory.h"

enum {
    FIGURE_11_ORDER = 256,
    MAX_SWEEPS = 30,
    MATRIX_COPIES = 3 /* as it is made, as it is distributed, and in the nodes' columns */
};

/* The least rate in Mflops, and the least speed, that a profile may have. */
static const double LEAST_FITTED = 1e-3;

static const double THRESHOLD_VALUES[THRESHOLDS] = {1e-14, 1e-8, 1e-4, 1e-2};
static const char *const VERSION_SWITCHES[VERSIONS] = {"--gossip pipelined", "--gossip exchange",
                                                       "--gossip gcolx"};
static const char PERFORMED_ONLY[] = "--gossip pipelined --performed-only";
static const char ALL_PORTS[] = "all_ports=yes";

static const struct {
    const char *name;
    const char *switches;
    bool performed_late;
    const char *setting;
} FUTURE_WORK[IDEAS] = {
    {"paper", "--gossip pipelined", false, ""},
    {"shuffle", "--gossip pipelined --overlap-shuffle", false, ""},
    {"performed", PERFORMED_ONLY, false, ""},
    {"performed late", "--gossip pipelined", true, ""},
    {"symmetric", "--gossip pipelined --symmetric", false, ""},
    {"all three", "--gossip pipelined --overlap-shuffle --symmetric", true, ""},
    [ALL_PORTS_IDEA] = {"all ports", "--gossip pipelined", false, ALL_PORTS},
    {"rotated", "--gossip rotated", false, ALL_PORTS},
    {"all four", "--gossip rotated --overlap-shuffle --symmetric", true, ALL_PORTS}};

static const jacobi_run *request(jacobi_study *self, int order, int nodes, const char *switches,
                                 const char *setting)
{
    jacobi_run **link = &self->runs;
    for (jacobi_run *run; (run = *link) != NULL; link = &run->next) {
        if (run->order == order && run->nodes == nodes && strcmp(run->switches, switches) == 0 &&
            strcmp(run->setting, setting) == 0) {
            return run;
        }
    }
    lab_job *job = lab_jobs_add_run(self->jobs, (lab_run){.program = "jacobi", .nodes = nodes});
    if (*setting != '\0') {
        lab_job_set(job, "%s", setting);
    }
    lab_job_words(job, "--random %d --seed %" PRId64 " --max-sweeps %d %s", order,
                  self->options->seed, MAX_SWEEPS, switches);
    job->weight = pow(order, 3);
    job->memory_bytes = MATRIX_COPIES * sizeof(double) * pow(order, 2);
    *link = hc_allocate(1, sizeof **link);
    **link = (jacobi_run){order, nodes, switches, setting, .job = job};
    return *link;
}

/* Asks for the first `versions`. The base of the speed-ups runs under `base_setting`. One node
 * sends nothing, so one run there serves every version and reading. */
static jacobi_point request_point(jacobi_study *self, int order, int nodes, int versions,
                                  const char *setting, const char *base_setting)
{
    jacobi_point point = {order, nodes,
                          .sequential = request(self, order, 1, "--sequential", base_setting)};
    for (int i = 0; i < versions; i++) {
        point.versions[i] = nodes == 1 ? request(self, order, 1, VERSION_SWITCHES[NO_OVERLAP], "")
                                       : request(self, order, nodes, VERSION_SWITCHES[i], setting);
    }
    return point;
}

static void request_reading(jacobi_study *self, jacobi_reading *reading)
{
    int nodes = (int)self->cubes.values[self->cubes.count - 1];
    int order = 0;
    for (size_t i = 0; i < self->orders.count; i++) {
        order = (int)self->orders.values[i];
        jacobi_point *point = &reading->by_order.points[reading->by_order.count++];
        *point = request_point(self, order, nodes, VERSIONS, reading->setting, "");
        if ((order & (order - 1)) == 0) {
            point->performed_only = request(self, order, nodes, PERFORMED_ONLY, reading->setting);
        }
    }
    for (size_t i = 0; i < self->cubes.count; i++) {
        reading->by_nodes.points[reading->by_nodes.count++] =
            request_point(self, order, (int)self->cubes.values[i], VERSIONS, reading->setting, "");
    }
}

static void add_experiments(void *study, const lab_options *options, lab_jobs *jobs)
{
    jacobi_study *self = study;
    self->options = options;
    self->jobs = jobs;
    for (int i = 0; i < READINGS; i++) {
        jacobi_reading *reading = &self->readings[i];
        reading->beta_us =
            (i + 1) * ((double)hc_profile_machine(options->profile)->beta / HC_MICROSECOND);
        reading->setting = i == 0 ? "" : hc_format("beta=%gus", reading->beta_us);
        request_reading(self, reading);
    }
    self->largest = lab_jacobi_last(&self->readings[0].by_order);
    self->figure_11 = self->readings[0].by_order.points;
    while (self->figure_11 < self->largest && self->figure_11->order != FIGURE_11_ORDER) {
        self->figure_11++;
    }
    for (int i = 0; i < IDEAS; i++) {
        const char *switches = FUTURE_WORK[i].switches;
        if (FUTURE_WORK[i].performed_late) {
            switches = hc_format("%s --performed-after %d", switches,
                                 lab_jacobi_expected_sweeps(self->largest->order));
        }
        self->ideas[i].name = FUTURE_WORK[i].name;
        self->ideas[i].run = request(self, self->largest->order, self->largest->nodes, switches,
                                     FUTURE_WORK[i].setting);
    }
}

/* A node applies every rotation to two rows of its share of the columns. */
static double row_flops(const jacobi_run *run)
{
    double rotations = 0;
    for (int sweep = 0; sweep < run->sweeps; sweep++) {
        rotations += run->sweep_rotations[sweep];
    }
    return 6 * rotations * run->order / run->nodes;
}

/* Each parameter enters the time linearly, so its value follows from the runs already made. Where
 * no value would do, the nearest is taken, and the runs with it show how far off that is. */
static void fit_causes(jacobi_study *self, const hc_machine *machine)
{
    const jacobi_run *run = self->largest->versions[NO_OVERLAP];
    double talking = run->communication_seconds;
    double computing = run->seconds - talking;
    double wanted_ratio = (double)PAPER_GAIN / (PAPER_COMMUNICATION_GAIN - PAPER_GAIN);
    double slowdown = fmin(fmax(talking / wanted_ratio / computing, 1), 100);

    double flop_seconds = hc_seconds(machine->blas_per_flop[HC_BLAS_LEVEL1_STRIDED]) +
                          (slowdown - 1) * computing * machine->speed / row_flops(run);
    self->causes[0].setting =
        hc_format("blas1_strided_rate=%.3gMflops", fmax(1e-6 / flop_seconds, LEAST_FITTED));
    self->causes[1].setting =
        hc_format("speed=%.3g", fmax(machine->speed / slowdown, LEAST_FITTED));

    const jacobi_run *doubled = lab_jacobi_last(&self->readings[1].by_order)->versions[NO_OVERLAP];
    double per_beta = doubled->communication_seconds - talking;
    double share = per_beta > 0 ? 1 + (wanted_ratio * computing - talking) / per_beta : 0;
    self->causes[2].setting = hc_format("beta=%.3fus", fmax(share, 0) * self->readings[0].beta_us);
}

static void add_explanations(void *study, const lab_options *options, lab_jobs *jobs)
{
    jacobi_study *self = study;
    self->jobs = jobs;
    int nodes = self->largest->nodes;
    fit_causes(self, hc_profile_machine(options->profile));
    for (int i = 0; i < CAUSES; i++) {
        const char *setting = self->causes[i].setting;
        const char *base = i == CAUSES - 1 ? "" : setting; /* the last is beta */
        self->causes[i].largest =
            request_point(self, self->largest->order, nodes, GCOLX, setting, base);
        self->causes[i].smallest =
            request_point(self, (int)self->orders.values[0], nodes, GCOLX, setting, base);
    }
    for (int i = 0; i < THRESHOLDS; i++) {
        double value = self->thresholds[i].value = THRESHOLD_VALUES[i];
        const char *all = hc_format("%s --threshold %g", VERSION_SWITCHES[OVERLAP], value);
        const char *performed = hc_format("%s --threshold %g", PERFORMED_ONLY, value);
        jacobi_point *point = &self->thresholds[i].point;
        point->versions[OVERLAP] = request(self, self->figure_11->order, nodes, all, "");
        point->performed_only = request(self, self->figure_11->order, nodes, performed, "");
    }
}

const lab_round lab_jacobi_rounds[] = {{"The paper's experiments", .add = add_experiments},
                                       {"What would explain a miss", add_explanations, true},
                                       {0}};

/* Node 0 is left out of the average, since it also makes the matrix. */
static double communication_seconds(const jacobi_run *run)
{
    double computing = 0;
    for (int node = 1; node < run->nodes; node++) {
        computing += run->job->result.compute_seconds[node];
    }
    return run->nodes > 1 ? fmax(0, run->seconds - computing / (run->nodes - 1)) : 0;
}

void lab_jacobi_collect(void *study)
{
    for (jacobi_run *run = ((jacobi_study *)study)->runs; run != NULL; run = run->next) {
        if (run->sweep_seconds == NULL) {
            size_t sweeps;
            run->seconds = lab_measured(run->job, "solver_seconds");
            run->communication_seconds = communication_seconds(run);
            run->sweep_rotations = lab_job_figures(run->job, "rotations", &sweeps);
            run->sweep_seconds = lab_job_figures(run->job, "sweep_seconds", &sweeps);
            run->sweeps = (int)sweeps;
        }
    }
}
