#include "apps/nxlab/validate/summary.h"

#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"
#include "calibration/published.h"
#include "hypercube/profile/spread.h"

void lab_summary_add_columns(lab_table *table)
{
    lab_table *added = lab_table_create((lab_column[]){{"inside", NULL, LAB_TEXT},
                                                       {"width_percent", "width", LAB_PERCENT},
                                                       {"seconds_low", "", LAB_SECONDS},
                                                       {"seconds_high", "", LAB_SECONDS},
                                                       {0}});
    for (size_t row = 0; row < lab_table_rows(table); row++) {
        double low = lab_table_value(table, row, "measured_low");
        double high = lab_table_value(table, row, "measured_high");
        double published = lab_table_value(table, row, "published");
        double seconds = lab_table_says(table, row, "unit", "s")    ? 1
                         : lab_table_says(table, row, "unit", "us") ? 1e-6
                                                                    : NAN;
        lab_table_text(added, "%s",
                       isnan(low) || !lab_table_says(table, row, "relation", "equal") ? ""
                       : low <= published && published <= high                        ? "yes"
                                                                                      : "no");
        LAB_NUMBERS(added, 100 * (high - low) / lab_table_value(table, row, "measured"),
                    low * seconds, high * seconds);
    }
    lab_table_join(table, added, NULL, NULL);
}

typedef struct {
    size_t count; /* of predictions, bounds included */
    size_t bounds;
    size_t bounds_held;
    size_t close;
    size_t intervals;
    size_t inside;
    double *errors; /* by row; NAN for any that is not counted */
    double *widths;
} tally;

static void count_row(tally *self, const lab_table *table, size_t row)
{
    double error = lab_table_value(table, row, "error_percent");
    self->count++;
    if (!lab_table_says(table, row, "relation", "equal")) {
        self->bounds++;
        self->bounds_held +=
            lab_table_says(table, row, "relation", "above") ? error > 0 : error < 0;
        return;
    }
    self->errors[row] = fabs(error);
    self->close += fabs(error) <= CAL_AIM_PERCENT;
    if (lab_table_has(table, "inside") && !lab_table_says(table, row, "inside", "")) {
        self->widths[row] = lab_table_value(table, row, "width_percent");
        self->intervals++;
        self->inside += lab_table_says(table, row, "inside", "yes");
    }
}

/* Of every machine's predictions for null. */
static void add_line(char **text, const lab_table *table, const char *machine)
{
    int32_t rows = (int32_t)lab_table_rows(table);
    tally all = {.errors = hc_allocate((size_t)rows, sizeof(double)),
                 .widths = hc_allocate((size_t)rows, sizeof(double))};
    for (size_t row = 0; row < (size_t)rows; row++) {
        all.errors[row] = all.widths[row] = NAN;
        if (lab_table_says(table, row, "role", "prediction") &&
            (!machine || lab_table_says(table, row, "machine", machine))) {
            count_row(&all, table, row);
        }
    }
    lab_append(text, "%s: %zu.", machine ? hc_format("  Of %s", machine) : "Predictions",
               all.count);
    if (all.count > all.bounds) {
        lab_append(text, " Median error %.1f%%, worst %.0f%%; %zu of %zu within %d%%.",
                   hc_spread_quantile(all.errors, rows, 0.5),
                   hc_spread_quantile(all.errors, rows, 1), all.close, all.count - all.bounds,
                   CAL_AIM_PERCENT);
    }
    lab_append(text, all.bounds ? " Bounds that hold: %zu of %zu.\n" : "\n", all.bounds_held,
               all.bounds);
    if (all.intervals) {
        lab_append(
            text,
            "%s  Inside our intervals: %zu of %zu. Those are %.0f%% to %.0f%% of our value wide, "
            "with a median of %.0f%%.\n",
            machine ? "  " : "", all.inside, all.intervals, hc_spread_quantile(all.widths, rows, 0),
            hc_spread_quantile(all.widths, rows, 1), hc_spread_quantile(all.widths, rows, 0.5));
    }
    free(all.errors);
    free(all.widths);
}

/* Whether the row is its machine's first prediction. */
static bool is_first(const lab_table *table, size_t row)
{
    bool first = lab_table_says(table, row, "role", "prediction");
    for (size_t i = 0; i < row && first; i++) {
        first = !lab_table_says(table, i, "role", "prediction") ||
                !lab_table_says(table, i, "machine", lab_table_cell(table, row, "machine"));
    }
    return first;
}

char *lab_summary(const lab_table *table)
{
    size_t rows = lab_table_rows(table);
    size_t machines = 0;
    size_t same = 0;
    size_t inputs = 0;
    size_t rough = 0;
    for (size_t row = 0; row < rows; row++) {
        machines += is_first(table, row);
        same += lab_table_says(table, row, "role", "prediction") &&
                lab_table_says(table, row, "same_source", "yes");
        inputs += lab_table_says(table, row, "role", "input");
        rough += lab_table_says(table, row, "role", "rough");
    }
    char *text = NULL;
    add_line(&text, table, NULL);
    for (size_t row = 0; row < rows && machines > 1; row++) {
        if (is_first(table, row)) {
            add_line(&text, table, lab_table_cell(table, row, "machine"));
        }
    }
    lab_append(
        &text,
        "Predictions from the very program that was measured: %zu.\n"
        "Inputs: %zu. They set a value or shaped the model, so their agreement proves nothing.",
        same, inputs);
    lab_append(&text,
               rough ? "\nRough checks: %zu. Their source does not say just what it measured." : "",
               rough);
    return text;
}
