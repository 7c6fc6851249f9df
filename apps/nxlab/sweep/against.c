/* The user's measurements: a column of node counts, one of values, and any for the --vary keys. */
#include <math.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/numeral.h"
#include "apps/nxlab/frame/sheet.h"
#include "apps/nxlab/sweep/sweep.h"
#include "hypercube/profile/units.h"
#include "hypercube/support/memory.h"

#define NODES "nodes|processors|procs|node_count|np|p"
#define PLAIN "value|measured"
#define SPEED_UPS "speedup|speed_up"

enum {
    MAX_MEASUREMENTS = 100000
};

typedef struct {
    lab_csv *csv;
    const char *path;
    int nodes;
    int value;
    double scale;
    int knobs[LAB_SWEEP_MAX_KNOBS]; /* -1 where the file has none */
} sheet;

static void find_values(lab_sweep_plan *plan, sheet *self)
{
    const struct {
        const char *names;
        double scale;
    } kinds[] = {{plan->label ? plan->label : "", 1},
                 {plan->label ? PLAIN : "", 1},
                 {plan->is_rate ? "" : LAB_SHEET_SECONDS "|time", 1},
                 {plan->is_rate ? "" : LAB_SHEET_MILLISECONDS, 1e-3},
                 {plan->is_rate ? "" : LAB_SHEET_MICROSECONDS, 1e-6},
                 {PLAIN, 1}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        self->value = lab_csv_column(self->csv, kinds[i].names, NULL);
        self->scale = kinds[i].scale;
        if (self->value >= 0) {
            return;
        }
    }
    hc_error error;
    plan->measured_speed_ups = true;
    self->value = lab_csv_column(self->csv, SPEED_UPS, NULL);
    if (self->value < 0) {
        lab_csv_column(self->csv, plan->label ? "value|speedup" : "seconds|ms|us|speedup", &error);
        lab_refuse("%s", error.text);
    }
}

static sheet open_sheet(lab_sweep_plan *plan, const char *path)
{
    hc_error error;
    char *names = hc_format(NODES "|" LAB_SHEET_TIMES "|" PLAIN "|" SPEED_UPS "%s%s",
                            plan->label ? "|" : "", plan->label ? plan->label : "");
    sheet self = {.csv = lab_sheet_load(path, names), .path = path};
    self.nodes = lab_csv_column(self.csv, NODES, &error);
    if (self.nodes < 0 && plan->nodes.count != 1) {
        lab_refuse("%s", error.text);
    }
    find_values(plan, &self);
    for (size_t k = 0; k < plan->knob_count; k++) {
        self.knobs[k] = lab_csv_column(self.csv, plan->knobs[k].name, NULL);
    }
    return self;
}

/* The same word, number or time, however it is written. */
static bool cell_is(const sheet *self, size_t row, int column, const char *setting)
{
    const char *text = lab_csv_text(self->csv, row, column);
    hc_error error;
    double numbers[2];
    hc_time times[2];
    if (lab_numeral_read(setting, '.', &numbers[0]) &&
        lab_csv_number(self->csv, row, column, &numbers[1], &error)) {
        return numbers[0] == numbers[1];
    }
    if (hc_parse_time(setting, HC_SECOND, &times[0], &error) &&
        hc_parse_time(text, HC_SECOND, &times[1], &error)) {
        return times[0] == times[1];
    }
    return strcasecmp(text, setting) == 0;
}

static bool fits_variant(const lab_sweep_plan *plan, const sheet *self, size_t row, size_t variant)
{
    for (size_t k = 0; k < plan->knob_count; k++) {
        const char *setting = lab_sweep_setting(plan, variant, k);
        if (self->knobs[k] >= 0 && !cell_is(self, row, self->knobs[k], setting)) {
            return false;
        }
    }
    return true;
}

/* Returns whether the row fits any variant. */
static bool add_row(lab_sweep_plan *plan, const sheet *self, size_t row)
{
    double nodes = self->nodes < 0 ? (double)plan->nodes.values[0]
                                   : lab_sheet_number(self->csv, row, self->nodes);
    if (nodes < 1 || nodes > HC_MAX_NODES || nodes != floor(nodes)) {
        lab_refuse("%s:%zu: %g is not a node count from 1 to %d", self->path,
                   lab_csv_line(self->csv, row), nodes, HC_MAX_NODES);
    }
    double value = self->scale * lab_sheet_number(self->csv, row, self->value);
    size_t before = plan->measurement_count;
    for (size_t variant = 0; variant < plan->variant_count; variant++) {
        if (!fits_variant(plan, self, row, variant)) {
            continue;
        }
        if (plan->measurement_count == MAX_MEASUREMENTS) {
            lab_refuse("%s: more than %d measurements", self->path, MAX_MEASUREMENTS);
        }
        plan->measurements[plan->measurement_count++] =
            (lab_sweep_measurement){variant, (int64_t)nodes, value};
    }
    return plan->measurement_count > before;
}

void lab_sweep_read_measurements(lab_sweep_plan *self, const char *path)
{
    sheet file = open_sheet(self, path);
    self->measurements = hc_allocate(MAX_MEASUREMENTS, sizeof *self->measurements);
    size_t unused = 0;
    size_t first_unused = 0;
    for (size_t row = 0; row < lab_csv_rows(file.csv); row++) {
        if (!add_row(self, &file, row) && unused++ == 0) {
            first_unused = lab_csv_line(file.csv, row);
        }
    }
    if (self->measurement_count == 0) {
        lab_refuse("%s: no row has values that --vary lists", path);
    }
    if (unused > 0) {
        fprintf(stderr,
                "nxlab: %s: rows with values that --vary does not list are left out: %zu, "
                "the first on line %zu\n",
                path, unused, first_unused);
    }
    lab_csv_destroy(file.csv);
}

double lab_sweep_measured(const lab_sweep_plan *self, size_t variant, int64_t nodes)
{
    double sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < self->measurement_count; i++) {
        if (self->measurements[i].variant == variant && self->measurements[i].nodes == nodes) {
            sum += self->measurements[i].value;
            count++;
        }
    }
    return count > 0 ? sum / (double)count : NAN;
}
