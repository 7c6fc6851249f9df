/* Figures measured on the real machines, how to find ours for each, and whether the two agree. */
#ifndef CAL_PUBLISHED_H
#define CAL_PUBLISHED_H

#include <stdbool.h>
#include <stddef.h>

enum {
    CAL_AIM_PERCENT = 10
};

typedef struct cal_published cal_published;

/* The head of published.csv describes each member. */
struct cal_published {
    const char *machine;
    char quantity[128];
    const char *role;
    const char *relation;
    double value;
    const char *unit;
    const char *source;
    int nodes;
    const char *run;
    const char *measure;
    double wall_seconds;
    const char *note;

    /* For a figure that is not in the file, and takes more than one run. Its `run` is "". */
    double (*measure_itself)(const cal_published *self, const void *context);
    int tag; /* for that function's own use */
};

/* Our value, from the CSV that the figure's run printed. NAN if that lacks it. */
double cal_measure(const cal_published *self, const char *csv);

/* The last value on the last line that begins with `start`, or NAN. */
double cal_measure_line(const char *csv, const char *start);

bool cal_is_prediction(const cal_published *self);
bool cal_is_bound(const cal_published *self);
double cal_error_percent(const cal_published *self, double ours);

/* Whether `ours` is within the aim, or on the right side of a bound. */
bool cal_agrees(const cal_published *self, double ours);

/* The rival to beat: LINPACK's rate that was an input among `all`, times the ratio of nodes. NAN
 * for any figure but a prediction of that rate. */
double cal_linear_scaling(const cal_published *self, const cal_published *all, size_t count);

#endif
