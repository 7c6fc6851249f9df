/* The claims in the text of the paper. */
#include <math.h>

#include "apps/nxlab/papers/jacobi/study.h"

/* A published figure is reproduced by one within this share of it. */
static const double TOLERANCE = 0.25;
static const char WITHIN_TOLERANCE[] = "25% of it";

/* A gain that differs from another by less than this many points is hardly a greater one. */
static const double LEAST_POINTS = 0.5;

/* "LIST, ITEM", or the item alone if the list is empty. */
static const char *join(const char *list, const char *item)
{
    return *list ? hc_format("%s, %s", list, item) : item;
}

/* Its measured text lists the overlapped version's values along the curve. */
static lab_claim *add_curve(lab_claims *claims, lab_rule rule, const char *text,
                            const char *shown_in, const jacobi_curve *curve, jacobi_measure *value,
                            int decimals)
{
    lab_claim *claim = lab_claims_add(claims, rule, text);
    claim->shown_in = shown_in;
    for (size_t i = 0; i < curve->count; i++) {
        const char *item = hc_format("%.*f%s", decimals, value(&curve->points[i], OVERLAP),
                                     value == lab_jacobi_gain ? "%" : "");
        claim->measured = join(claim->measured, item);
    }
    return claim;
}

/* Each value stands in this relation to the one before. */
static void add_trend(lab_claims *claims, const char *text, const char *shown_in,
                      const jacobi_curve *curve, jacobi_measure *value, int decimals,
                      lab_relation relation)
{
    lab_claim *claim = add_curve(claims, LAB_MOST, text, shown_in, curve, value, decimals);
    claim->published = relation == LAB_ABOVE ? "growing" : "falling";
    claim->tolerance = "at every step";
    for (size_t i = 1; i < curve->count; i++) {
        lab_claim_compare(claim, value(&curve->points[i], OVERLAP), relation,
                          value(&curve->points[i - 1], OVERLAP));
    }
}

static void add_gain(lab_claims *claims, const char *whole, const jacobi_point *point,
                     jacobi_measure *value, int published)
{
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, hc_format("overlap gains %d%% of %s", published, whole));
    claim->shown_in = value == lab_jacobi_gain ? "figure-10" : "causes";
    claim->published = hc_format("%d%%", published);
    claim->tolerance = WITHIN_TOLERANCE;
    claim->measured = hc_format("%.1f%% at n = %d", value(point, OVERLAP), point->order);
    claim->untested = point->order != PAPER_ORDER || point->nodes != PAPER_NODES;
    lab_claim_compare(claim, value(point, OVERLAP), LAB_NEAR, published)->tolerance = TOLERANCE;
}

static void add_small_orders(lab_claims *claims, const jacobi_curve *by_order)
{
    lab_claim *claim = lab_claims_add(claims, LAB_MOST, "overlap loses below n = 120");
    claim->shown_in = "figure-10";
    claim->published = "a negative gain";
    claim->tolerance = "by 0.5 points, at every such n";
    claim->untested = by_order->points->nodes != PAPER_NODES;
    for (const jacobi_point *point = by_order->points;
         point <= lab_jacobi_last(by_order) && point->order < PAPER_BREAK_EVEN_ORDER; point++) {
        double gain = lab_jacobi_gain(point, OVERLAP);
        claim->measured = join(claim->measured, hc_format("%+.1f%% at n = %d", gain, point->order));
        lab_claim_compare(claim, gain, LAB_BELOW, 0)->noise = LEAST_POINTS;
    }
}

static void add_speed_up(lab_claims *claims, const jacobi_curve *by_order)
{
    double half = by_order->points->nodes / 2.0;
    double first = lab_jacobi_speed_up(by_order->points, OVERLAP);
    double last = lab_jacobi_speed_up(lab_jacobi_last(by_order), OVERLAP);
    lab_claim *claim = lab_claims_add(claims, LAB_EVERY, "speed-up starts above P/2");
    claim->shown_in = "figure-7";
    claim->published = hc_format("above %g", half);
    claim->tolerance = "none";
    claim->measured = hc_format("%.1f at n = %d", first, by_order->points->order);
    lab_claim_compare(claim, first, LAB_ABOVE, half);

    claim = add_curve(claims, LAB_EVERY, "speed-up falls toward P/2 as n grows", "figure-7",
                      by_order, lab_jacobi_speed_up, 1);
    claim->published = hc_format("down to %g", half);
    claim->untested = by_order->count == 1;
    claim->tolerance = "falls at every step, and ends within 25%";
    lab_claim_compare(claim, last, LAB_BELOW, first);
    for (const jacobi_point *point = by_order->points; point < lab_jacobi_last(by_order); point++) {
        lab_claim_compare(claim, lab_jacobi_speed_up(point + 1, OVERLAP), LAB_BELOW,
                          lab_jacobi_speed_up(point, OVERLAP))
            ->slack = INFINITY;
    }
    lab_claim_compare(claim, last, LAB_NEAR, half)->tolerance = TOLERANCE;
}

static void add_best_version(lab_claims *claims, const jacobi_curve *by_nodes)
{
    lab_claim *claim = lab_claims_add(claims, LAB_MOST, "overlap is the most efficient version");
    for (size_t i = 0; i < by_nodes->count; i++) {
        const jacobi_run *const *runs = by_nodes->points[i].versions;
        if (by_nodes->points[i].nodes > 1) {
            lab_claim_compare(claim, runs[OVERLAP]->seconds, LAB_BELOW,
                              fmin(runs[NO_OVERLAP]->seconds, runs[GCOLX]->seconds));
        }
    }
    claim->shown_in = "figure-9";
    claim->published = "on every cube";
    claim->tolerance = "none";
    claim->measured =
        hc_format("on %zu of %zu", lab_claim_count(claim, LAB_REPRODUCED), claim->count);
}

static void add_performed_only(lab_claims *claims, const jacobi_curve *by_order)
{
    lab_claim *claim = lab_claims_add(
        claims, LAB_EVERY, "sending only the rotations performed pays after sweep log2(n) - 2");
    claim->shown_in = "thresholds";
    claim->tolerance = "the very sweep; one off is in part";
    for (const jacobi_point *point = by_order->points; point <= lab_jacobi_last(by_order);
         point++) {
        if (point->performed_only != NULL) {
            int expected = lab_jacobi_expected_sweeps(point->order);
            double found = lab_jacobi_sweeps_before_paying(point);
            claim->published =
                join(claim->published, hc_format(claim->count == 0 ? "after %d" : "%d", expected));
            claim->measured =
                join(claim->measured, hc_format(isinf(found) ? "n = %d: never" : "n = %d: %.0f",
                                                point->order, found));
            lab_claim_compare(claim, found, LAB_NEAR, expected)->slack = 1;
        }
    }
}

/* The claims that beta can bear on. */
static void add_reading(lab_claims *claims, const jacobi_reading *reading)
{
    const jacobi_curve *by_order = &reading->by_order;
    const jacobi_curve *by_nodes = &reading->by_nodes;
    add_gain(claims, "total time", lab_jacobi_last(by_order), lab_jacobi_gain, PAPER_GAIN);
    add_gain(claims, "communication", lab_jacobi_last(by_order), lab_jacobi_communication_gain,
             PAPER_COMMUNICATION_GAIN);
    add_small_orders(claims, by_order);
    add_trend(claims, "the gain grows with n", "figure-10", by_order, lab_jacobi_gain, 1,
              LAB_ABOVE);
    add_trend(claims, "the gain grows with the node count", "figure-9", by_nodes, lab_jacobi_gain,
              1, LAB_ABOVE);
    add_speed_up(claims, by_order);
    add_trend(claims, "efficiency falls with P", "figure-9", by_nodes, lab_jacobi_efficiency, 2,
              LAB_BELOW);
    add_best_version(claims, by_nodes);
    add_performed_only(claims, by_order);
}

/* Most rotations are still performed half-way, and few in the last sweep. */
static void add_collapse(lab_claims *claims, const jacobi_curve *by_order)
{
    lab_claim *claim = lab_claims_add(claims, LAB_MOST, "rotations collapse in the last sweeps");
    double least_halfway = INFINITY;
    double most_last = 0;
    for (const jacobi_point *point = by_order->points; point <= lab_jacobi_last(by_order);
         point++) {
        const jacobi_run *run = point->versions[OVERLAP];
        double all = run->order * (run->order - 1.0) / 2;
        double halfway = 100 * run->sweep_rotations[(run->sweeps - 1) / 2] / all;
        double last = 100 * run->sweep_rotations[run->sweeps - 1] / all;
        lab_claim_compare(claim, halfway, LAB_ABOVE, 90);
        lab_claim_compare(claim, last, LAB_BELOW, 25);
        least_halfway = fmin(least_halfway, halfway);
        most_last = fmax(most_last, last);
    }
    claim->shown_in = "figure-11";
    claim->published = "only in the last";
    claim->tolerance = "over 90% half-way and under 25% at the end, at every n";
    claim->measured =
        hc_format("at least %.0f%% performed half-way, at most %.1f%% in the last sweep",
                  least_halfway, most_last);
}

static double sweeps_per_doubling(const jacobi_point *point, int version)
{
    return point->versions[version]->sweeps / log2(point->order);
}

static void add_sweep_count(lab_claims *claims, const jacobi_curve *by_order)
{
    lab_claim *claim = add_curve(claims, LAB_MOST, "sweeps are proportional to log2(n)", "runs",
                                 by_order, sweeps_per_doubling, 2);
    claim->published = "a constant ratio";
    claim->tolerance = "25% of the last";
    double largest = sweeps_per_doubling(lab_jacobi_last(by_order), OVERLAP);
    for (size_t i = 0; i + 1 < by_order->count; i++) {
        double ratio = sweeps_per_doubling(&by_order->points[i], OVERLAP) / largest;
        lab_claim_compare(claim, ratio, LAB_NEAR, 1)->tolerance = TOLERANCE;
    }
}

/* With the paper's own gossip, and with the one that was made for all ports. */
static void add_ports(lab_claims *claims, const jacobi_study *study)
{
    const jacobi_run *plain = study->largest->versions[NO_OVERLAP];
    double one_port = lab_jacobi_gain(study->largest, OVERLAP);
    double same = lab_jacobi_saved_percent(plain, study->ideas[ALL_PORTS_IDEA].run);
    double rotated = lab_jacobi_saved_percent(plain, study->ideas[ALL_PORTS_IDEA + 1].run);
    lab_claim *claim = lab_claims_add(claims, LAB_SOME, "nodes with several ports would gain more");
    claim->shown_in = "future-work";
    claim->published = "a guess";
    claim->tolerance = "by 0.5 points";
    claim->measured = hc_format("one port %.1f%%; all ports %.1f%%, or %.1f%% with rotated",
                                one_port, same, rotated);
    lab_claim_compare(claim, same, LAB_ABOVE, one_port + LEAST_POINTS);
    lab_claim_compare(claim, rotated, LAB_ABOVE, one_port + LEAST_POINTS);
}

void lab_jacobi_claim(const void *data, lab_claims *claims)
{
    const jacobi_study *study = data;
    add_reading(claims, &study->readings[0]);
    add_collapse(claims, &study->readings[0].by_order);
    add_sweep_count(claims, &study->readings[0].by_order);
    add_ports(claims, study);
    size_t first = claims->count;
    add_reading(claims, &study->readings[1]);
    for (lab_claim *claim = claims->rows + first; claim < claims->rows + claims->count; claim++) {
        claim->text = hc_format("%s (beta = %g us)", claim->text, study->readings[1].beta_us);
    }
}
