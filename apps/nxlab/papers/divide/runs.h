/* Our runs of the paper's rows. Each profile's `speed` was fitted so that one serial program takes
 * the paper's time. Every other time is a prediction. */
#ifndef LAB_DIVIDE_RUNS_H
#define LAB_DIVIDE_RUNS_H

#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/papers/divide/paper.h"

enum {
    LAB_DIVIDE_BALANCERS = 3
};

/* The first is the kind that the paper used. */
extern const char *const lab_divide_balancers[LAB_DIVIDE_BALANCERS];

typedef struct {
    double serial_seconds;
    double seconds[LAB_DIVIDE_SIZES][LAB_DIVIDE_BALANCERS]; /* NAN if not run */
} lab_divide_result;

/* What to run: a bit for each row and for each dimension, and how many of the balancers. */
typedef struct {
    unsigned rows;
    unsigned sizes;
    int balancer_count;
    bool published_only;
} lab_divide_plan;

/* Fills the plan's rows. A run that fails, or whose answer is not the serial one, ends nxlab. */
void lab_divide_run(const lab_options *options, lab_divide_plan plan,
                    lab_divide_result results[LAB_DIVIDE_ROWS]);

#endif
