/* What one result's values in a set of draws say. `values` has one for each draw, in order, and
 * those that are not finite are passed over. */
#ifndef HC_SPREAD_H
#define HC_SPREAD_H

#include "hypercube/profile/draw.h"

/* The middle 90%, which for up to 10 values is all of them. NAN if there are none. */
typedef struct {
    double low;
    double high;
} hc_spread;

hc_spread hc_spread_of(const double *values, int32_t count);

/* The value that has this share of them below it. */
double hc_spread_quantile(const double *values, int32_t count, double share);

typedef struct {
    const char *group; /* of estimates; it lasts as long as its profile */
    double share;      /* of the variance between draws */
} hc_cause;

enum {
    HC_MOST_CAUSES = 4
};

/* The groups whose effect stands out from chance, the largest first. */
typedef struct {
    bool varies;
    size_t draws_wanted; /* with fewer, only a group that dominates can be named */
    size_t count;        /* 0 if the draws are too few to tell */
    hc_cause all[HC_MOST_CAUSES];
} hc_causes;

/* `profiles`, which end with null, are the nominal machines that the result comes from. */
hc_causes hc_spread_causes(const double *values, hc_draw set, const hc_profile *const *profiles);

/* "compiler 62%, hops 21%", "too few draws to tell" or "nothing". The caller frees it. */
char *hc_causes_text(const hc_causes *self);

#endif
