#include "apps/nxlab/papers/jacobi/study.h"

#include <math.h>

enum {
    FIGURE_11_ORDER = 256,
    ALL_PORTS_IDEA = 6
};

/* The least rate in Mflops, and the least speed, that a profile may have. */
static const double LEAST_FITTED = 1e-3;

static const double THRESHOLDS[LAB_JACOBI_THRESHOLDS] = {1e-14, 1e-8, 1e-4, 1e-2};
static const char *const VERSION_SWITCHES[LAB_JACOBI_VERSIONS] = {
    "--gossip overlap", "--gossip exchange", "--gossip gcolx"};
static const char PERFORMED_ONLY[] = "--gossip overlap --performed-only";
static const char ALL_PORTS[] = "all_ports=yes";

static const struct {
    const char *name;
    const char *switches;
    bool performed_late;
    const char *setting;
} IDEAS[LAB_JACOBI_IDEAS] = {
    {"paper", "--gossip overlap", false, ""},
    {"shuffle", "--gossip overlap --overlap-shuffle", false, ""},
    {"performed", PERFORMED_ONLY, false, ""},
    {"performed late", "--gossip overlap", true, ""},
    {"symmetric", "--gossip overlap --symmetric", false, ""},
    {"all three", "--gossip overlap --overlap-shuffle --symmetric", true, ""},
    [ALL_PORTS_IDEA] = {"all ports", "--gossip overlap", false, ALL_PORTS},
    {"rotated", "--gossip rotated", false, ALL_PORTS},
    {"all four", "--gossip rotated --overlap-shuffle --symmetric", true, ALL_PORTS}};

int lab_jacobi_expected_sweeps(int64_t order)
{
    return (int)lround(log2((double)order)) - 2;
}

/* One node sends nothing, so one run there serves every version and reading. */
static const lab_jacobi_run *request_version(lab_jacobi_study *self, lab_jacobi_case what,
                                             int version)
{
    what.switches = VERSION_SWITCHES[what.nodes == 1 ? LAB_JACOBI_NO_OVERLAP : version];
    what.setting = what.nodes == 1 ? "" : what.setting;
    return lab_jacobi_runs_request(&self->runs, what);
}

/* Asks for the first `versions`. The base of the speed-ups runs under `base_setting`. */
static lab_jacobi_point request_point(lab_jacobi_study *self, lab_jacobi_case what, int versions,
                                      const char *base_setting)
{
    lab_jacobi_case base = {what.order, 1, "--sequential", base_setting};
    lab_jacobi_point point = {.sequential = lab_jacobi_runs_request(&self->runs, base)};
    for (int version = 0; version < versions; version++) {
        point.versions[version] = request_version(self, what, version);
    }
    return point;
}

static void request_reading(lab_jacobi_study *self, lab_jacobi_reading *reading,
                            const lab_list *orders, const lab_list *nodes)
{
    for (size_t i = 0; i < orders->count; i++) {
        lab_jacobi_case what = {orders->values[i], self->nodes, PERFORMED_ONLY, reading->setting};
        lab_jacobi_point point = request_point(self, what, LAB_JACOBI_VERSIONS, "");
        if ((what.order & (what.order - 1)) == 0) {
            point.performed_only = lab_jacobi_runs_request(&self->runs, what);
        }
        reading->by_order.points[reading->by_order.count++] = point;
    }
    for (size_t i = 0; i < nodes->count; i++) {
        lab_jacobi_case what = {self->order, nodes->values[i], "", reading->setting};
        reading->by_nodes.points[reading->by_nodes.count++] =
            request_point(self, what, LAB_JACOBI_VERSIONS, "");
    }
}

static void request_ideas(lab_jacobi_study *self)
{
    for (int i = 0; i < LAB_JACOBI_IDEAS; i++) {
        lab_jacobi_idea *idea = &self->ideas[i];
        idea->name = IDEAS[i].name;
        int used = snprintf(idea->switches, sizeof idea->switches, "%s", IDEAS[i].switches);
        if (IDEAS[i].performed_late) {
            snprintf(idea->switches + used, sizeof idea->switches - (size_t)used,
                     " --performed-after %d", lab_jacobi_expected_sweeps(self->order));
        }
        idea->run = lab_jacobi_runs_request(
            &self->runs,
            (lab_jacobi_case){self->order, self->nodes, idea->switches, IDEAS[i].setting});
    }
    self->all_ports_overlap = self->ideas[ALL_PORTS_IDEA].run;
    self->all_ports_rotated = self->ideas[ALL_PORTS_IDEA + 1].run;
}

static void request_thresholds(lab_jacobi_study *self)
{
    lab_jacobi_case what = *lab_jacobi_where(lab_jacobi_figure_11(self));
    const char *const versions[] = {VERSION_SWITCHES[LAB_JACOBI_OVERLAP], PERFORMED_ONLY};
    for (int i = 0; i < LAB_JACOBI_THRESHOLDS; i++) {
        lab_jacobi_threshold *threshold = &self->thresholds[i];
        const lab_jacobi_run *runs[2];
        for (int k = 0; k < 2; k++) {
            snprintf(threshold->switches[k], LAB_JACOBI_TEXT_BYTES, "%s --threshold %g",
                     versions[k], THRESHOLDS[i]);
            what.switches = threshold->switches[k];
            runs[k] = lab_jacobi_runs_request(&self->runs, what);
        }
        threshold->value = THRESHOLDS[i];
        threshold->point = (lab_jacobi_point){.versions = {[LAB_JACOBI_OVERLAP] = runs[0]},
                                              .performed_only = runs[1]};
    }
}

static const lab_jacobi_run *plain_run(const lab_jacobi_reading *reading)
{
    return lab_jacobi_last(&reading->by_order)->versions[LAB_JACOBI_NO_OVERLAP];
}

/* A node applies every rotation to two rows of its share of the columns. */
static double row_flops(const lab_jacobi_run *run)
{
    double rotations = 0;
    for (int sweep = 0; sweep < run->sweeps; sweep++) {
        rotations += run->sweep_rotations[sweep];
    }
    return 6 * rotations * (double)run->what.order / (double)run->what.nodes;
}

/* Each parameter enters the time linearly, so its value follows from the runs already made. Where
 * no value would do, the nearest is taken, and the runs with it show how far off that is. */
static void fit_causes(lab_jacobi_study *self, const hc_machine *machine)
{
    const lab_jacobi_run *run = plain_run(&self->readings[0]);
    double talking = run->communication_seconds;
    double computing = run->seconds - talking;
    double wanted_ratio = (double)LAB_JACOBI_PAPER_GAIN /
                          (LAB_JACOBI_PAPER_COMMUNICATION_GAIN - LAB_JACOBI_PAPER_GAIN);
    double slowdown = fmin(fmax(talking / wanted_ratio / computing, 1), 100);

    double flop_seconds = hc_seconds(machine->blas_per_flop[HC_BLAS_LEVEL1_STRIDED]) +
                          (slowdown - 1) * computing * machine->speed / row_flops(run);
    snprintf(self->causes[0].setting, LAB_JACOBI_TEXT_BYTES, "blas1_strided_rate=%.3gMflops",
             fmax(1e-6 / flop_seconds, LEAST_FITTED));
    snprintf(self->causes[1].setting, LAB_JACOBI_TEXT_BYTES, "speed=%.3g",
             fmax(machine->speed / slowdown, LEAST_FITTED));

    double per_beta = plain_run(&self->readings[1])->communication_seconds - talking;
    double share = per_beta > 0 ? 1 + (wanted_ratio * computing - talking) / per_beta : 0;
    snprintf(self->causes[2].setting, LAB_JACOBI_TEXT_BYTES, "beta=%.3fus",
             fmax(share, 0) * self->readings[0].beta_us);
}

static void request_causes(lab_jacobi_study *self, int64_t smallest_order)
{
    for (int i = 0; i < LAB_JACOBI_CAUSES; i++) {
        lab_jacobi_cause *cause = &self->causes[i];
        const char *base = i == LAB_JACOBI_CAUSES - 1 ? "" : cause->setting; /* the last is beta */
        lab_jacobi_case what = {self->order, self->nodes, "", cause->setting};
        cause->largest = request_point(self, what, LAB_JACOBI_GCOLX, base);
        what.order = smallest_order;
        cause->smallest = request_point(self, what, LAB_JACOBI_GCOLX, base);
    }
}

void lab_jacobi_study_run(lab_jacobi_study *self, const lab_options *options,
                          const lab_list *orders, const lab_list *nodes)
{
    *self = (lab_jacobi_study){.runs = {.options = options, .jobs = lab_jobs_create(options)},
                               .order = orders->values[orders->count - 1],
                               .nodes = nodes->values[nodes->count - 1]};
    const hc_machine *machine = hc_profile_machine(options->profile);
    self->readings[0].beta_us = (double)machine->beta / HC_MICROSECOND;
    self->readings[1].beta_us = 2 * self->readings[0].beta_us;
    snprintf(self->readings[1].setting, LAB_JACOBI_TEXT_BYTES, "beta=%gus",
             self->readings[1].beta_us);
    for (int i = 0; i < LAB_JACOBI_READINGS; i++) {
        request_reading(self, &self->readings[i], orders, nodes);
    }
    request_ideas(self);
    lab_jacobi_runs_make(&self->runs, "The paper's experiments");

    fit_causes(self, machine);
    request_causes(self, orders->values[0]);
    request_thresholds(self);
    lab_jacobi_runs_make(&self->runs, "What would explain a miss");
}

int lab_jacobi_sweeps_before_paying(const lab_jacobi_point *point)
{
    const lab_jacobi_run *all = point->versions[LAB_JACOBI_OVERLAP];
    int sweeps = all->sweeps;
    while (sweeps > 0 &&
           point->performed_only->sweep_seconds[sweeps - 1] < all->sweep_seconds[sweeps - 1]) {
        sweeps--;
    }
    return sweeps;
}

const lab_jacobi_point *lab_jacobi_figure_11(const lab_jacobi_study *study)
{
    const lab_jacobi_curve *by_order = &study->readings[0].by_order;
    const lab_jacobi_point *point = by_order->points;
    while (point < lab_jacobi_last(by_order) && lab_jacobi_where(point)->order != FIGURE_11_ORDER) {
        point++;
    }
    return point;
}

const lab_jacobi_point *lab_jacobi_last(const lab_jacobi_curve *curve)
{
    return &curve->points[curve->count - 1];
}

const lab_jacobi_case *lab_jacobi_where(const lab_jacobi_point *point)
{
    return &point->versions[LAB_JACOBI_OVERLAP]->what;
}

double lab_jacobi_speed_up(const lab_jacobi_point *point, int version)
{
    return point->sequential->seconds / point->versions[version]->seconds;
}

double lab_jacobi_efficiency(const lab_jacobi_point *point, int version)
{
    return lab_jacobi_speed_up(point, version) / (double)lab_jacobi_where(point)->nodes;
}

double lab_jacobi_overlap_gain(const lab_jacobi_point *point)
{
    return lab_jacobi_gain(point->versions[LAB_JACOBI_NO_OVERLAP],
                           point->versions[LAB_JACOBI_OVERLAP]);
}

double lab_jacobi_overlap_communication_gain(const lab_jacobi_point *point)
{
    return lab_jacobi_communication_gain(point->versions[LAB_JACOBI_NO_OVERLAP],
                                         point->versions[LAB_JACOBI_OVERLAP]);
}
