/* Figures measured on the real machines, how to find ours for each, and whether the two agree. */
#ifndef CAL_PUBLISHED_H
#define CAL_PUBLISHED_H

#include <stdbool.h>
#include <stddef.h>

enum {
    CAL_AIM_PERCENT = 10
};

/* The head of published.csv describes each member. */
typedef struct {
    const char *machine;
    char quantity[128];
    const char *role;
    const char *relation;
    double value;
    const char *unit;
    const char *source;
    const char *same_source;
    int nodes;
    const char *run;
    const char *measure;
    double wall_seconds;
    const char *note;

    const char *base_run; /* for a speed-up: the run on one node that it is over; or null */
    double recorded;      /* ours, if `run` is "" because the program is not ours to distribute */
} cal_published;

/* Our value, from what the figure's run printed. NAN if that lacks it. */
double cal_measure(const cal_published *self, const char *csv);

/* The last value, after a comma or =, on the last line that begins with `start`; or NAN. */
double cal_measure_line(const char *csv, const char *start);

bool cal_is_prediction(const cal_published *self);
bool cal_is_bound(const cal_published *self);
double cal_error_percent(const cal_published *self, double ours);

/* Whether `ours` is within the aim, or on the right side of a bound. */
bool cal_agrees(const cal_published *self, double ours);

/* The rival to beat: LINPACK's rate that was an input for that machine among `all`, times the ratio
 * of nodes. NAN for any figure but a prediction of that rate. */
double cal_linear_scaling(const cal_published *self, const cal_published *all, size_t count);

#endif
