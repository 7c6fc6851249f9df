#include "apps/nxlab/calibrate/timings.h"

#include <math.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/sheet.h"
#include "hypercube/model/machine.h"
#include "hypercube/profile/units.h"
#include "hypercube/support/memory.h"

#define BYTES "bytes|size_bytes|length_bytes|message_bytes|size_b|size|length"
#define HOPS "hops|hop|hop_count|distance"

enum {
    MOST_ROWS = 100000
};

static const struct {
    const char *names;
    double seconds; /* 0 where each cell gives its own unit */
} TIME_COLUMNS[] = {{LAB_SHEET_SECONDS, 1},
                    {LAB_SHEET_MILLISECONDS, 1e-3},
                    {LAB_SHEET_MICROSECONDS, 1e-6},
                    {"time", 0}};

typedef struct {
    const char *path;
    lab_csv *csv;
    int bytes;
    int hops;
    int time;
    double time_unit;
} table;

static void find_columns(table *self)
{
    self->bytes = lab_csv_column(self->csv, BYTES, NULL);
    self->hops = lab_csv_column(self->csv, HOPS, NULL);
    self->time = -1;
    for (size_t i = 0; self->time < 0 && i < sizeof TIME_COLUMNS / sizeof *TIME_COLUMNS; i++) {
        self->time = lab_csv_column(self->csv, TIME_COLUMNS[i].names, NULL);
        self->time_unit = TIME_COLUMNS[i].seconds;
    }
    const char *missing = self->bytes < 0  ? "bytes"
                          : self->hops < 0 ? "hops"
                          : self->time < 0 ? "seconds|microseconds"
                                           : NULL;
    if (missing) {
        hc_error error;
        lab_csv_column(self->csv, missing, &error);
        lab_refuse("%s\nA row gives bytes, hops (1 between neighbours) and a one-way time.",
                   error.text);
    }
}

static double whole_number(const table *self, size_t row, int column, const char *what, int least,
                           int most)
{
    double value = lab_sheet_number(self->csv, row, column);
    if (value != floor(value) || value < least || value > most) {
        lab_refuse("%s:%zu: %s is '%s'; it must be a whole number from %d to %d", self->path,
                   lab_csv_line(self->csv, row), what, lab_csv_text(self->csv, row, column), least,
                   most);
    }
    return value;
}

static double seconds(const table *self, size_t row)
{
    const char *text = lab_csv_text(self->csv, row, self->time);
    size_t line = lab_csv_line(self->csv, row);
    hc_time time = 0;
    hc_error error;
    if (self->time_unit == 0 && !hc_parse_time(text, 0, &time, &error)) {
        lab_refuse("%s:%zu: %s, or name the column seconds or microseconds", self->path, line,
                   error.text);
    }
    double value = self->time_unit == 0
                       ? hc_seconds(time)
                       : lab_sheet_number(self->csv, row, self->time) * self->time_unit;
    if (value < 1e-12 || value > 1e6) {
        lab_refuse(
            "%s:%zu: a time of '%s' is not from 1 ps to 1000000 s; correct or remove the row",
            self->path, line, text);
    }
    return value;
}

cal_timing *lab_timings_load(const char *path, size_t *count)
{
    table self = {.path = path, .csv = lab_sheet_load(path, BYTES "|" HOPS "|" LAB_SHEET_TIMES)};
    find_columns(&self);
    *count = lab_csv_rows(self.csv);
    if (*count > MOST_ROWS) {
        lab_refuse("%s has %zu rows, and the limit is %d; average repeated measurements", path,
                   *count, MOST_ROWS);
    }
    cal_timing *timings = hc_allocate(*count, sizeof *timings);
    for (size_t row = 0; row < *count; row++) {
        timings[row].bytes = whole_number(&self, row, self.bytes, "bytes", 0, HC_MAX_MESSAGE_BYTES);
        timings[row].hops = whole_number(&self, row, self.hops, "hops", 1, HC_MAX_NODES - 1);
        timings[row].seconds = seconds(&self, row);
    }
    lab_csv_destroy(self.csv);
    return timings;
}
