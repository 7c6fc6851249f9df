#include "apps/nxlab/papers/jacobi/verdicts.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/replay/claims.h"
#include "hypercube/support/memory.h"

/* A published figure is reproduced by one within this share of it. */
static const double TOLERANCE = 0.25;

typedef struct {
    lab_table *claims;
    const char *suffix;
} judge;

typedef double (*measure)(const lab_jacobi_point *point);

/* Frees `measured`. */
static void add(const judge *self, const char *claim, const char *published, lab_verdict verdict,
                char *measured)
{
    char *name = hc_format("%s%s", claim, self->suffix);
    lab_claims_add(self->claims, name, published, verdict, "%s", measured ? measured : "");
    free(name);
    free(measured);
}

static lab_verdict verdict_of_count(size_t holding, size_t count)
{
    if (count == 0) {
        return LAB_NOT_TESTED;
    }
    if (holding == count) {
        return LAB_REPRODUCED;
    }
    return 2 * holding > count ? LAB_PARTLY_REPRODUCED : LAB_NOT_REPRODUCED;
}

/* Whether a measure moves at every step in the `direction` of +1 or -1. */
static lab_verdict verdict_of_trend(const lab_jacobi_curve *curve, measure value, int direction)
{
    size_t holding = 0;
    for (size_t i = 1; i < curve->count; i++) {
        holding += direction * (value(&curve->points[i]) - value(&curve->points[i - 1])) > 0;
    }
    return verdict_of_count(holding, curve->count - 1);
}

static char *list_values(const lab_jacobi_curve *curve, measure value, int decimals,
                         const char *unit)
{
    char *text = NULL;
    for (size_t i = 0; i < curve->count; i++) {
        lab_append(&text, "%s%.*f%s", i == 0 ? "" : ", ", decimals, value(&curve->points[i]), unit);
    }
    return text;
}

static double overlapped_speed_up(const lab_jacobi_point *point)
{
    return lab_jacobi_speed_up(point, LAB_JACOBI_OVERLAP);
}

static double overlapped_efficiency(const lab_jacobi_point *point)
{
    return lab_jacobi_efficiency(point, LAB_JACOBI_OVERLAP);
}

static void judge_percentage(const judge *self, const char *claim, const lab_jacobi_point *point,
                             measure value, int published)
{
    const lab_jacobi_case *where = lab_jacobi_where(point);
    bool comparable =
        where->order == LAB_JACOBI_PAPER_ORDER && where->nodes == LAB_JACOBI_PAPER_NODES;
    char *text = hc_format("%d%%", published);
    add(self, claim, text,
        comparable ? lab_verdict_near(value(point), published, TOLERANCE) : LAB_NOT_TESTED,
        hc_format("%.1f%% at n = %" PRId64, value(point), where->order));
    free(text);
}

static void judge_small_orders(const judge *self, const lab_jacobi_curve *by_order)
{
    size_t small = 0;
    size_t losing = 0;
    char *measured = NULL;
    for (; small < by_order->count; small++) {
        const lab_jacobi_point *point = &by_order->points[small];
        int64_t order = lab_jacobi_where(point)->order;
        if (order >= LAB_JACOBI_PAPER_BREAK_EVEN_ORDER) {
            break;
        }
        losing += lab_jacobi_overlap_gain(point) < 0;
        lab_append(&measured, "%s%+.1f%% at n = %" PRId64, small == 0 ? "" : ", ",
                   lab_jacobi_overlap_gain(point), order);
    }
    bool comparable = lab_jacobi_where(by_order->points)->nodes == LAB_JACOBI_PAPER_NODES;
    add(self, "overlap loses below n = 120", "a negative gain",
        comparable ? verdict_of_count(losing, small) : LAB_NOT_TESTED, measured);
}

static void judge_speed_up(const judge *self, const lab_jacobi_curve *by_order)
{
    double half = (double)lab_jacobi_where(by_order->points)->nodes / 2;
    double first = overlapped_speed_up(by_order->points);
    double last = overlapped_speed_up(lab_jacobi_last(by_order));
    char *published = hc_format("above %g", half);
    add(self, "speed-up starts above P/2", published, lab_verdict_if(first > half),
        hc_format("%.1f at n = %" PRId64, first, lab_jacobi_where(by_order->points)->order));
    free(published);

    bool falls = last < first && fabs(last - half) <= TOLERANCE * half;
    published = hc_format("down to %g", half);
    add(self, "speed-up falls toward P/2 as n grows", published,
        by_order->count > 1 ? lab_verdict_if(falls) : LAB_NOT_TESTED,
        list_values(by_order, overlapped_speed_up, 1, ""));
    free(published);
}

static void judge_efficiency(const judge *self, const lab_jacobi_curve *by_nodes)
{
    add(self, "efficiency falls with P", "falling",
        verdict_of_trend(by_nodes, overlapped_efficiency, -1),
        list_values(by_nodes, overlapped_efficiency, 2, ""));
    size_t cubes = 0;
    size_t best = 0;
    for (size_t i = 0; i < by_nodes->count; i++) {
        const lab_jacobi_run *const *runs = by_nodes->points[i].versions;
        cubes += runs[LAB_JACOBI_OVERLAP]->what.nodes > 1;
        best += runs[LAB_JACOBI_OVERLAP]->seconds <
                fmin(runs[LAB_JACOBI_NO_OVERLAP]->seconds, runs[LAB_JACOBI_GCOLX]->seconds);
    }
    add(self, "overlap is the most efficient version", "on every cube",
        verdict_of_count(best, cubes), hc_format("on %zu of %zu", best, cubes));
}

static void judge_performed_only(const judge *self, const lab_jacobi_curve *by_order)
{
    char *published = NULL;
    char *measured = NULL;
    int worst = 0;
    for (size_t i = 0; i < by_order->count; i++) {
        const lab_jacobi_point *point = &by_order->points[i];
        if (point->performed_only != NULL) {
            int64_t order = lab_jacobi_where(point)->order;
            int expected = lab_jacobi_expected_sweeps(order);
            int found = lab_jacobi_sweeps_before_paying(point);
            bool pays = found < point->performed_only->sweeps;
            lab_append(&published, "%s%d", published == NULL ? "after " : ", ", expected);
            lab_append(&measured, "%sn = %" PRId64 ": ", measured == NULL ? "" : ", ", order);
            lab_append(&measured, pays ? "%d" : "never", found);
            int miss = pays ? abs(found - expected) : INT_MAX;
            worst = miss > worst ? miss : worst;
        }
    }
    lab_verdict verdict = worst == 1 ? LAB_PARTLY_REPRODUCED : lab_verdict_if(worst == 0);
    add(self, "sending only the rotations performed pays after sweep log2(n) - 2",
        published ? published : "", measured ? verdict : LAB_NOT_TESTED, measured);
    free(published);
}

void lab_jacobi_judge_reading(lab_table *claims, const lab_jacobi_reading *reading,
                              const char *suffix)
{
    const judge self = {claims, suffix};
    const lab_jacobi_point *largest = lab_jacobi_last(&reading->by_order);
    judge_percentage(&self, "overlap gains 6% of total time", largest, lab_jacobi_overlap_gain,
                     LAB_JACOBI_PAPER_GAIN);
    judge_percentage(&self, "overlap gains 35% of communication", largest,
                     lab_jacobi_overlap_communication_gain, LAB_JACOBI_PAPER_COMMUNICATION_GAIN);
    judge_small_orders(&self, &reading->by_order);
    add(&self, "the gain grows with n", "growing",
        verdict_of_trend(&reading->by_order, lab_jacobi_overlap_gain, 1),
        list_values(&reading->by_order, lab_jacobi_overlap_gain, 1, "%"));
    add(&self, "the gain grows with the node count", "growing",
        verdict_of_trend(&reading->by_nodes, lab_jacobi_overlap_gain, 1),
        list_values(&reading->by_nodes, lab_jacobi_overlap_gain, 1, "%"));
    judge_speed_up(&self, &reading->by_order);
    judge_efficiency(&self, &reading->by_nodes);
    judge_performed_only(&self, &reading->by_order);
}

/* Most rotations are still performed half-way, and few in the last sweep. */
static void judge_collapse(const judge *self, const lab_jacobi_run *run)
{
    double all = (double)(run->what.order * (run->what.order - 1)) / 2;
    double halfway = 100 * run->sweep_rotations[(run->sweeps - 1) / 2] / all;
    double last = 100 * run->sweep_rotations[run->sweeps - 1] / all;
    add(self, "rotations collapse in the last sweeps", "only in the last",
        lab_verdict_if(halfway > 90 && last < 25),
        hc_format("%.0f%% performed half-way, %.1f%% in sweep %d (n = %" PRId64 ")", halfway, last,
                  run->sweeps, run->what.order));
}

static double sweeps_per_doubling(const lab_jacobi_point *point)
{
    return point->versions[LAB_JACOBI_OVERLAP]->sweeps /
           log2((double)lab_jacobi_where(point)->order);
}

static void judge_sweep_count(const judge *self, const lab_jacobi_curve *by_order)
{
    double largest = sweeps_per_doubling(lab_jacobi_last(by_order));
    size_t near = 0;
    for (size_t i = 0; i + 1 < by_order->count; i++) {
        near += fabs(sweeps_per_doubling(&by_order->points[i]) / largest - 1) <= TOLERANCE;
    }
    add(self, "sweeps are proportional to log2(n)", "a constant ratio",
        verdict_of_count(near, by_order->count - 1),
        list_values(by_order, sweeps_per_doubling, 2, ""));
}

/* With the paper's own gossip, and with the one that was made for all ports. */
static void judge_ports(const judge *self, const lab_jacobi_study *study)
{
    const lab_jacobi_point *largest = lab_jacobi_last(&study->readings[0].by_order);
    const lab_jacobi_run *plain = largest->versions[LAB_JACOBI_NO_OVERLAP];
    double one_port = lab_jacobi_overlap_gain(largest);
    double same = lab_jacobi_gain(plain, study->all_ports_overlap);
    double rotated = lab_jacobi_gain(plain, study->all_ports_rotated);
    bool agree = (same > one_port) == (rotated > one_port);
    add(self, "nodes with several ports would gain more", "a guess",
        agree ? lab_verdict_if(same > one_port) : LAB_PARTLY_REPRODUCED,
        hc_format("one port %.1f%%; all ports %.1f%%, or %.1f%% with rotated", one_port, same,
                  rotated));
}

void lab_jacobi_judge_rest(lab_table *claims, const lab_jacobi_study *study)
{
    const judge self = {claims, ""};
    const lab_jacobi_curve *by_order = &study->readings[0].by_order;
    judge_collapse(&self, lab_jacobi_figure_11(study)->versions[LAB_JACOBI_OVERLAP]);
    judge_sweep_count(&self, by_order);
    judge_ports(&self, study);
}
