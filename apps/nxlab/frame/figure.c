#include "apps/nxlab/frame/figure.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/profile/spread.h"
#include "hypercube/support/memory.h"

lab_figure *lab_figure_create(const char *name, const char *title, lab_axis x, lab_axis y)
{
    lab_figure *self = hc_allocate(1, sizeof *self);
    self->name = hc_format("%s", name);
    self->title = hc_format("%s", title);
    self->x = (lab_figure_axis){.label = hc_format("%s", x.label), .scale = x.scale};
    self->y = (lab_figure_axis){.label = hc_format("%s", y.label), .scale = y.scale};
    return self;
}

lab_series *lab_figure_series(lab_figure *self, lab_style style, const char *format, ...)
{
    self->series = hc_reallocate(self->series, self->series_count + 1, sizeof *self->series);
    lab_series *series = &self->series[self->series_count++];
    *series = (lab_series){.style = style};
    LAB_FORMAT(series->title, format);
    if ((style == LAB_MEASURED || style == LAB_DASHED) && self->series_count > 1) {
        series->look = series[-1].look;
    } else if (style != LAB_GUIDE) {
        series->look = self->looks_used++;
    }
    return series;
}

static bool can_show(const lab_figure_axis *axis, double value)
{
    bool logarithmic =
        axis->scale == LAB_LOG2 || axis->scale == LAB_LOG10 || axis->scale == LAB_LOG_BYTES;
    return isfinite(value) && (value > 0 || !logarithmic);
}

static void add_point(lab_series *series, double x, double y)
{
    series->points = hc_reallocate(series->points, series->count + 1, sizeof *series->points);
    series->points[series->count++] = (lab_point){x, y, NAN, NAN};
}

void lab_figure_point(lab_figure *self, double x, double y)
{
    assert(self->series_count > 0);
    if (can_show(&self->x, x) && can_show(&self->y, y)) {
        add_point(&self->series[self->series_count - 1], x, y);
    }
}

static double place_of(lab_figure_axis *axis, const char *name)
{
    assert(axis->scale == LAB_NAMES);
    for (size_t i = 0; i < axis->name_count; i++) {
        if (strcmp(axis->names[i], name) == 0) {
            return (double)i;
        }
    }
    axis->names = hc_reallocate(axis->names, axis->name_count + 1, sizeof *axis->names);
    axis->names[axis->name_count] = hc_format("%s", name);
    return (double)axis->name_count++;
}

void lab_figure_bar(lab_figure *self, const char *name, double y)
{
    lab_figure_point(self, place_of(&self->x, name), y);
}

static lab_series *series_of(lab_figure *self, const char *category, const char *note)
{
    for (lab_series *it = self->series; it < self->series + self->series_count; it++) {
        if (strcmp(it->title, category) == 0 && strcmp(it->note, note) == 0) {
            return it;
        }
    }
    lab_series *added = lab_figure_series(self, LAB_CELLS, "%s", category);
    added->note = hc_format("%s", note);
    return added;
}

lab_series *lab_figure_cell(lab_figure *self, const char *column, const char *row,
                            const char *category, const char *note)
{
    lab_series *series = series_of(self, category, note ? note : "");
    add_point(series, place_of(&self->x, column), place_of(&self->y, row));
    return series;
}

/* A series may have several points at one x, and they then pair up in order. */
static double counterpart(const lab_series *own, size_t index, const lab_series *other)
{
    double x = own->points[index].x;
    size_t earlier = 0;
    for (size_t i = 0; i < index; i++) {
        earlier += own->points[i].x == x;
    }
    for (size_t i = 0; i < other->count; i++) {
        if (other->points[i].x == x && earlier-- == 0) {
            return other->points[i].y;
        }
    }
    return NAN;
}

void lab_figure_add_bands(lab_figure *self, lab_figure *const *draws, size_t count)
{
    self->has_bands = count > 0 && self->y.scale != LAB_NAMES;
    double *values = hc_allocate(count + 1, sizeof *values);
    for (size_t s = 0; s < self->series_count && self->has_bands; s++) {
        lab_series *series = &self->series[s];
        bool is_bare = series->style == LAB_GUIDE || series->style == LAB_LAYERS;
        for (size_t i = 0; i < series->count && !is_bare; i++) {
            for (size_t d = 0; d < count; d++) {
                bool alike = draws[d]->series_count == self->series_count;
                values[d] = alike ? counterpart(series, i, &draws[d]->series[s]) : NAN;
            }
            hc_spread spread = hc_spread_of(values, (int32_t)count);
            if (can_show(&self->y, spread.low)) {
                series->points[i].low = spread.low;
                series->points[i].high = spread.high;
            }
        }
    }
    free(values);
}
