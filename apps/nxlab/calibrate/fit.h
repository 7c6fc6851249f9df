/* Fits  time = alpha + beta bytes + hop (hops - 1)  to one-way times, with one alpha and hop up to
 * a length that is also sought, and another pair beyond it. Rows are weighted by 1 / time, so
 * what is minimised is the sum of squared relative errors. */
#ifndef LAB_CALIBRATE_FIT_H
#define LAB_CALIBRATE_FIT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double bytes;
    double hops;
    double seconds; /* above zero */
} lab_timing;

/* Where the data cannot tell two apart, the earlier is fitted and the later is held. */
typedef enum {
    LAB_ALPHA_SHORT,
    LAB_ALPHA_LONG,
    LAB_BETA,
    LAB_HOP_SHORT,
    LAB_HOP_LONG,
    LAB_COST_COUNT
} lab_cost;

typedef struct {
    double costs[LAB_COST_COUNT]; /* seconds, or seconds a byte */
    double short_limit;
} lab_message_model;

typedef enum {
    LAB_SETTLED,
    LAB_NO_ROWS,    /* no message of that protocol: held at the base's value */
    LAB_NO_VARIETY, /* no rows that tell it from the others: held at the base's value */
    LAB_NO_SPARE,   /* fitted, with no row left over to show the error */
    LAB_NOISY,      /* fitted, but with a margin of over a quarter of its value */
    LAB_NOISY_KEPT, /* the same, and the base's value lies within the margin and is held */
    LAB_NEGATIVE    /* held at zero */
} lab_certainty;

typedef enum {
    LAB_STEP_FOUND,
    LAB_STEP_ABSENT, /* lengths span the base's limit, and one protocol fits them all */
    LAB_STEP_UNSEEN  /* the lengths are too few, or all on one side of the base's limit */
} lab_step;

typedef struct {
    lab_message_model model;
    lab_certainty certainties[LAB_COST_COUNT];
    double estimates[LAB_COST_COUNT]; /* what the data alone gave, if anything */
    double margins[LAB_COST_COUNT];   /* half the width of that estimate's 95% interval */
    lab_step step;
    double least_limit; /* the limits that the data allow, if a step was found */
    double most_limit;
} lab_fit;

/* Sorts `timings` by length, then hops. There must be at least one. */
lab_fit lab_fit_messages(lab_timing *timings, size_t count, const lab_message_model *base);

double lab_message_seconds(const lab_message_model *model, double bytes, double hops);

#endif
