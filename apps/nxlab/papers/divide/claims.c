/* What the paper claims of its two hypercubes: each row of its tables, in three parts. */
#include <math.h>
#include <string.h>

#include "apps/nxlab/papers/divide/study.h"

enum {
    SERIAL_TIME,
    OVERHEAD,
    SPEED_UPS,
    CLAIMS_PER_ROW
};

static const double TOLERANCE = 0.1;
static const double PART_TOLERANCE = 0.25;
static const double OVERHEAD_POINTS = 2;
static const double PART_OVERHEAD_POINTS = 5;

static lab_claim *add(lab_claims *claims, const divide_row *row, const char *what)
{
    lab_claim *claim = lab_claims_add(
        claims, LAB_EVERY,
        hc_format("Table %d, %s on %s: %s", row->table, row->program, row->machine, what));
    claim->tolerance = "10%; 25% is in part";
    claim->shown_in = hc_format("%s-%s", row->program, row->machine);
    return claim;
}

static void compare(lab_claim *claim, double ours, double published)
{
    lab_comparison *it = lab_claim_compare(claim, ours, LAB_NEAR, published);
    it->tolerance = TOLERANCE;
    it->slack = PART_TOLERANCE * published;
}

static void add_serial_time(lab_claims *claims, const divide_row *row, const divide_result *ours)
{
    lab_claim *claim = add(claims, row, "serial seconds");
    claim->published = hc_format("%.1f", row->serial_seconds);
    claim->measured = hc_format("%.1f%s", ours->serial_seconds,
                                row->prices_machine ? " (fitted)"
                                : row->same_work    ? ""
                                                    : " (other work)");
    claim->untested = row->prices_machine || !row->same_work;
    compare(claim, ours->serial_seconds, row->serial_seconds);
}

static void add_overhead(lab_claims *claims, const divide_row *row, const divide_result *ours)
{
    double published = 100 * (row->seconds[0] / row->serial_seconds - 1);
    double overhead = 100 * (ours->seconds[0][0] / ours->serial_seconds - 1);
    lab_claim *claim = add(claims, row, "extra time on one node");
    claim->published = hc_format("%.1f%%", published);
    claim->measured = hc_format("%.1f%%", overhead);
    claim->tolerance = "2 points; 5 is in part";
    lab_comparison *it = lab_claim_compare(claim, overhead, LAB_NEAR, published);
    it->tolerance = OVERHEAD_POINTS / published;
    it->slack = PART_OVERHEAD_POINTS;
}

/* Its words name the cubes that it covers, which under --quick are not all of the paper's. */
static void add_speed_ups(lab_claims *claims, const divide_row *row, const divide_result *ours)
{
    lab_claim *claim = add(claims, row, "speed-up");
    for (int size = 1; size < SIZES; size++) {
        double published = row->serial_seconds / row->seconds[size];
        double speed_up = ours->serial_seconds / ours->seconds[size][0];
        if (!isnan(published) && !isnan(speed_up)) {
            const char *comma = claim->count ? ", " : "";
            claim->text =
                hc_format("%s%s%d", claim->text, claim->count ? comma : " on ", 1 << size);
            claim->published = hc_format("%s%s%.2f", claim->published, comma, published);
            claim->measured = hc_format("%s%s%.2f", claim->measured, comma, speed_up);
            compare(claim, speed_up, published);
        }
    }
}

void lab_divide_claim(const void *study, lab_claims *claims)
{
    const divide_result *results = ((const divide_study *)study)->results;
    for (int row = 0; row < ROWS; row++) {
        add_serial_time(claims, &lab_divide_rows[row], &results[row]);
        add_overhead(claims, &lab_divide_rows[row], &results[row]);
        add_speed_ups(claims, &lab_divide_rows[row], &results[row]);
    }
}

size_t lab_divide_claim_of(const lab_table *times, size_t line)
{
    size_t row = 0;
    while (strcmp(lab_divide_rows[row].program, lab_table_cell(times, line, "program")) != 0 ||
           strcmp(lab_divide_rows[row].machine, lab_table_cell(times, line, "machine")) != 0) {
        row++;
    }
    const char *nodes = lab_table_cell(times, line, "nodes");
    return row * CLAIMS_PER_ROW + (strcmp(nodes, "serial") == 0 ? SERIAL_TIME
                                   : strcmp(nodes, "1") == 0    ? OVERHEAD
                                                                : SPEED_UPS);
}
