#include "calibration/published.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double cal_measure_line(const char *csv, const char *start)
{
    double value = NAN;
    for (const char *line = csv; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        const char *comma = memrchr(line, ',', length);
        comma = comma ? comma : memchr(line, '=', length);
        if (comma && strncmp(line, start, strlen(start)) == 0) {
            value = strtod(comma + 1, NULL);
        }
        line += length;
    }
    return value;
}

/* Of the line through the ping-pong probe's long messages between neighbours. */
static double megabytes_per_second(const char *csv)
{
    return (100000 - 1000) /
           (cal_measure_line(csv, "100000,1,") - cal_measure_line(csv, "1000,1,"));
}

double cal_measure(const cal_published *self, const char *csv)
{
    if (strcmp(self->measure, "slope") == 0) {
        return megabytes_per_second(csv);
    }
    if (strcmp(self->measure, "intercept") == 0) {
        return cal_measure_line(csv, "1000,1,") - 1000 / megabytes_per_second(csv);
    }
    return cal_measure_line(csv, self->measure);
}

bool cal_is_prediction(const cal_published *self)
{
    return strcmp(self->role, "prediction") == 0;
}

bool cal_is_bound(const cal_published *self)
{
    return self->relation[0] != '=';
}

double cal_error_percent(const cal_published *self, double ours)
{
    return 100 * (ours / self->value - 1);
}

bool cal_agrees(const cal_published *self, double ours)
{
    double error = cal_error_percent(self, ours);
    if (cal_is_bound(self)) {
        return self->relation[0] == '>' ? error > 0 : error < 0;
    }
    return fabs(error) <= CAL_AIM_PERCENT;
}

static bool is_best_linpack_rate(const cal_published *self)
{
    return strstr(self->quantity, "LINPACK at order") != NULL;
}

double cal_linear_scaling(const cal_published *self, const cal_published *all, size_t count)
{
    for (const cal_published *row = all; row < all + count; row++) {
        if (cal_is_prediction(self) && !cal_is_prediction(row) && is_best_linpack_rate(self) &&
            is_best_linpack_rate(row) && strcmp(row->machine, self->machine) == 0) {
            return row->value * self->nodes / row->nodes;
        }
    }
    return NAN;
}
