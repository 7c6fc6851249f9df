/* What the paper claims of its two hypercubes. */
#include <math.h>
#include <string.h>

#include "apps/nxlab/papers/divide/study.h"

static const double TOLERANCE = 0.25;

static void add_overhead(lab_claims *claims, const divide_result *results)
{
    double published = -INFINITY;
    for (const divide_row *row = lab_divide_rows; row < lab_divide_rows + ROWS; row++) {
        published = fmax(published, row->seconds[0] / row->serial_seconds - 1);
    }
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, "One node costs little more than the serial program");
    double worst = -INFINITY;
    for (int row = 0; row < ROWS; row++) {
        double overhead = results[row].seconds[0][0] / results[row].serial_seconds - 1;
        worst = fmax(worst, overhead);
        lab_claim_compare(claim, overhead, LAB_AT_MOST, published);
    }
    claim->published = hc_format("at most %.1f%%", 100 * published);
    claim->measured = hc_format("at most %.1f%%", 100 * worst);
}

static void add_near(lab_claims *claims, const divide_row *row, const char *what, double published,
                     double ours)
{
    const char *text = hc_format("Table %d, %s on %s: %s, within %.0f%%", row->table, row->program,
                                 row->machine, what, 100 * TOLERANCE);
    lab_claim *claim = lab_claims_add(claims, LAB_EVERY, text);
    claim->published = hc_format("%.2f", published);
    claim->measured = hc_format("%.2f", ours);
    lab_claim_compare(claim, ours, LAB_NEAR, published)->tolerance = TOLERANCE;
}

static void add_row(lab_claims *claims, const divide_row *row, const divide_result *ours)
{
    if (row->same_work && !row->prices_machine) {
        add_near(claims, row, "serial seconds", row->serial_seconds, ours->serial_seconds);
    }
    int size = SIZES - 1;
    while (isnan(row->seconds[size]) || isnan(ours->seconds[size][0])) {
        size--;
    }
    if (size > 0) {
        add_near(claims, row, hc_format("speed-up on %d nodes", 1 << size),
                 row->serial_seconds / row->seconds[size],
                 ours->serial_seconds / ours->seconds[size][0]);
    }
}

static void add_tuning(lab_claims *claims, const divide_row *row, const divide_result *ours)
{
    const double *seconds = ours->seconds[SIXTEEN_NODES];
    int best = 0;
    for (int i = 1; i < BALANCERS; i++) {
        best = seconds[i] < seconds[best] ? i : best;
    }
    double published = row->serial_seconds / row->seconds[SIXTEEN_NODES];
    double speed_up = ours->serial_seconds / seconds[best];
    lab_claim *claim = lab_claims_add(
        claims, LAB_EVERY,
        hc_format("A tuned balancer would do better: %s on 16 iPSC/2 nodes", row->program));
    claim->published = hc_format("over %.2f", published);
    claim->measured = hc_format("%.2f (%s)", speed_up, lab_divide_balancers[best]);
    lab_claim_compare(claim, speed_up, LAB_ABOVE, published);
}

void lab_divide_claim(const void *study, lab_claims *claims)
{
    const divide_result *results = ((const divide_study *)study)->results;
    add_overhead(claims, results);
    for (int row = 0; row < ROWS; row++) {
        add_row(claims, &lab_divide_rows[row], &results[row]);
    }
    for (int row = 0; row < ROWS; row++) {
        if (strcmp(lab_divide_rows[row].machine, "ipsc2") == 0) {
            add_tuning(claims, &lab_divide_rows[row], &results[row]);
        }
    }
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, "Speed-up is almost linear on shared memory");
    claim->published = "15.9 to 16.4 on 16";
    claim->measured = "only hypercubes are modelled";
}
