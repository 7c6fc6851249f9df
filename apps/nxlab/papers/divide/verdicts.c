#include "apps/nxlab/papers/divide/verdicts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/replay/claims.h"
#include "hypercube/support/memory.h"

enum {
    SIXTEEN_NODES = 4
};
static const double TOLERANCE = 0.25;

static void judge_overhead(lab_table *claims, const lab_divide_result *results)
{
    double ours = -INFINITY;
    double published = -INFINITY;
    for (int row = 0; row < LAB_DIVIDE_ROWS; row++) {
        const lab_divide_row *paper = &lab_divide_paper[row];
        ours = fmax(ours, results[row].seconds[0][0] / results[row].serial_seconds - 1);
        published = fmax(published, paper->seconds[0] / paper->serial_seconds - 1);
    }
    char *figure = hc_format("at most %.1f%%", 100 * published);
    lab_claims_add(claims, "One node costs little more than the serial program", figure,
                   lab_verdict_if(ours <= published), "at most %.1f%%", 100 * ours);
    free(figure);
}

static void judge_near(lab_table *claims, const lab_divide_row *row, const char *what,
                       double published, double ours)
{
    char *claim = hc_format("Table %d, %s on %s: %s, within %.0f%%", row->table, row->program,
                            row->machine, what, 100 * TOLERANCE);
    char *figure = hc_format("%.2f", published);
    lab_claims_add(claims, claim, figure, lab_verdict_near(ours, published, TOLERANCE), "%.2f",
                   ours);
    free(figure);
    free(claim);
}

static void judge_row(lab_table *claims, const lab_divide_row *row, const lab_divide_result *ours)
{
    if (row->same_work && !row->prices_machine) {
        judge_near(claims, row, "serial seconds", row->serial_seconds, ours->serial_seconds);
    }
    int size = LAB_DIVIDE_SIZES - 1;
    while (isnan(row->seconds[size]) || isnan(ours->seconds[size][0])) {
        size--;
    }
    if (size > 0) {
        char *what = hc_format("speed-up on %d nodes", 1 << size);
        judge_near(claims, row, what, row->serial_seconds / row->seconds[size],
                   ours->serial_seconds / ours->seconds[size][0]);
        free(what);
    }
}

static void judge_tuning(lab_table *claims, const lab_divide_row *row,
                         const lab_divide_result *ours)
{
    const double *seconds = ours->seconds[SIXTEEN_NODES];
    int best = 0;
    for (int i = 1; i < LAB_DIVIDE_BALANCERS; i++) {
        best = seconds[i] < seconds[best] ? i : best;
    }
    double published = row->serial_seconds / row->seconds[SIXTEEN_NODES];
    double speed_up = ours->serial_seconds / seconds[best];
    char *claim =
        hc_format("A tuned balancer would do better: %s on 16 iPSC/2 nodes", row->program);
    char *figure = hc_format("over %.2f", published);
    lab_claims_add(claims, claim, figure, lab_verdict_if(speed_up > published), "%.2f (%s)",
                   speed_up, lab_divide_balancers[best]);
    free(figure);
    free(claim);
}

lab_table *lab_divide_claims(const lab_divide_result results[LAB_DIVIDE_ROWS])
{
    lab_table *claims = lab_claims_create();
    judge_overhead(claims, results);
    for (int row = 0; row < LAB_DIVIDE_ROWS; row++) {
        judge_row(claims, &lab_divide_paper[row], &results[row]);
    }
    for (int row = 0; row < LAB_DIVIDE_ROWS; row++) {
        if (strcmp(lab_divide_paper[row].machine, "ipsc2") == 0) {
            judge_tuning(claims, &lab_divide_paper[row], &results[row]);
        }
    }
    lab_claims_add(claims, "Speed-up is almost linear on shared memory", "15.9 to 16.4 on 16",
                   LAB_NOT_TESTED, "only hypercubes are modelled");
    return claims;
}
