#include "apps/nxlab/validate/published.h"

#include <stdio.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/sheet.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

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

lab_published_list lab_published_load(void)
{
    lab_csv *file = lab_sheet_load(hc_home_path("calibration/published.csv"),
                                   "machine|quantity|role|relation|value|unit|source");
    lab_published_list self = {0};
    for (size_t i = 0; i < lab_csv_rows(file); i++) {
        cal_published figure = {
            .machine = text(file, i, "machine"),
            .role = text(file, i, "role"),
            .relation = text(file, i, "relation"),
            .value = number(file, i, "value"),
            .unit = text(file, i, "unit"),
            .source = text(file, i, "source"),
            .same_source = text(file, i, "same_source"),
            .nodes = (int)number(file, i, "nodes"),
            .run = text(file, i, "run"),
            .measure = text(file, i, "measure"),
            .wall_seconds = number(file, i, "wall_seconds"),
            .note = text(file, i, "note"),
        };
        snprintf(figure.quantity, sizeof figure.quantity, "%s", text(file, i, "quantity"));
        lab_published_add(&self, figure);
    }
    return self;
}
