/* Fits  time = alpha + beta bytes + hop (hops - 1)  to one-way times, with one alpha and hop up to
 * a length that is also sought, and another pair beyond it. Rows are weighted by 1 / time, so
 * what is minimised is the sum of squared relative errors. */
#ifndef CAL_FIT_H
#define CAL_FIT_H

#include <stdbool.h>
#include <stddef.h>

#include "hypercube/support/error.h"

typedef struct {
    double bytes;
    double hops;
    double seconds; /* above zero */
} cal_timing;

/* Where the data cannot tell two apart, the earlier is fitted and the later is held. */
typedef enum {
    CAL_ALPHA_SHORT,
    CAL_ALPHA_LONG,
    CAL_BETA,
    CAL_HOP_SHORT,
    CAL_HOP_LONG,
    CAL_COST_COUNT
} cal_cost;

typedef struct {
    double costs[CAL_COST_COUNT]; /* seconds, or seconds a byte */
    double short_limit;
    bool is_stored; /* by every router, so that each hop pays for the bytes */
} cal_message_model;

typedef enum {
    CAL_SETTLED,
    CAL_NO_ROWS,    /* no message of that protocol: held at the base's value */
    CAL_NO_VARIETY, /* no rows that tell it from the others: held at the base's value */
    CAL_NO_SPARE,   /* fitted, with no row left over to show the error */
    CAL_NOISY,      /* fitted, but with a margin of over a quarter of its value */
    CAL_NOISY_KEPT, /* the same, and the base's value lies within the margin and is held */
    CAL_NEGATIVE    /* held at zero */
} cal_certainty;

typedef enum {
    CAL_STEP_FOUND,
    CAL_STEP_ABSENT, /* lengths span the base's limit, and one protocol fits them all */
    CAL_STEP_UNSEEN  /* the lengths are too few, or all on one side of the base's limit */
} cal_step;

typedef struct {
    cal_message_model model;
    cal_certainty certainties[CAL_COST_COUNT];
    double estimates[CAL_COST_COUNT]; /* what the data alone gave, if anything */
    double margins[CAL_COST_COUNT];   /* half the width of that estimate's 95% interval */
    cal_step step;
    double least_limit; /* the limits that the data allow, if a step was found */
    double most_limit;
} cal_fit;

/* Loads LAPACK, for the next call. Make any runs first: nodes must not find its BLAS or its Fortran
 * library already in their process, which is also why it is not linked. */
bool cal_fit_prepare(hc_error *error);

/* Sorts `timings` by length, then hops. There must be at least one. */
cal_fit cal_fit_messages(cal_timing *timings, size_t count, const cal_message_model *base);

double cal_message_seconds(const cal_message_model *model, double bytes, double hops);

/* How far measured times lie from a model, in percent of the measured time. */
typedef struct {
    double mean;
    double root_mean_square;
    double worst;
    const cal_timing *worst_row;
} cal_spread;

double cal_residual(const cal_message_model *model, const cal_timing *row);
cal_spread cal_spread_of(const cal_message_model *model, const cal_timing *timings, size_t count);

/* A band of lengths has one protocol, and spans a factor of at most 4. */
bool cal_in_one_band(const cal_message_model *model, double shorter, double longer);

#endif
