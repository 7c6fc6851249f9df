#include "apps/nxlab/validate/published.h"

#include <stdio.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/sheet.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

static const char NAMES[] = "machine|quantity|role|relation|value|unit|source";

static int column(const lab_csv *file, const char *name)
{
    hc_error error;
    int found = lab_csv_column(file, name, &error);
    if (found < 0) {
        lab_fail("%s", error.text);
    }
    return found;
}

static const char *text(const lab_csv *file, size_t row, const char *name)
{
    return lab_csv_text(file, row, column(file, name));
}

static double number(const lab_csv *file, size_t row, const char *name)
{
    return lab_sheet_number(file, row, column(file, name));
}

void lab_published_add(lab_published_list *self, cal_published figure)
{
    self->rows = hc_reallocate(self->rows, self->count + 1, sizeof *self->rows);
    self->rows[self->count++] = figure;
}

static cal_published figure_of(const lab_csv *file, size_t row)
{
    cal_published figure = {
        .machine = text(file, row, "machine"),
        .role = text(file, row, "role"),
        .relation = text(file, row, "relation"),
        .value = number(file, row, "value"),
        .unit = text(file, row, "unit"),
        .source = text(file, row, "source"),
        .same_source = text(file, row, "same_source"),
        .nodes = lab_csv_column(file, "nodes", NULL) < 0 ? 1 : (int)number(file, row, "nodes"),
        .run = "",
        .measure = "",
        .note = text(file, row, "note"),
    };
    snprintf(figure.quantity, sizeof figure.quantity, "%s", text(file, row, "quantity"));
    return figure;
}

static void add_recorded(lab_published_list *self, const char *name)
{
    lab_csv *file = lab_sheet_load(hc_home_path(name), NAMES);
    for (size_t i = 0; i < lab_csv_rows(file); i++) {
        if (*text(file, i, "value")) {
            cal_published figure = figure_of(file, i);
            figure.recorded = number(file, i, "ours");
            lab_published_add(self, figure);
        }
    }
}

lab_published_list lab_published_load(void)
{
    lab_published_list self = {0};
    lab_csv *file = lab_sheet_load(hc_home_path("calibration/published.csv"), NAMES);
    for (size_t i = 0; i < lab_csv_rows(file); i++) {
        cal_published figure = figure_of(file, i);
        figure.run = text(file, i, "run");
        figure.measure = text(file, i, "measure");
        figure.wall_seconds = number(file, i, "wall_seconds");
        lab_published_add(&self, figure);
    }
    add_recorded(&self, "calibration/benchmarks.csv");
    add_recorded(&self, "calibration/global-arrays.csv");
    return self;
}
