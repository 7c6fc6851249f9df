/* The runs that show how much an estimated value matters, and the changes that are tried. */
#ifndef CAL_SENSITIVITY_H
#define CAL_SENSITIVITY_H

#include "hypercube/profile/profile.h"

enum {
    CAL_WORKLOAD_COUNT = 5,
    CAL_CHANGES_PER_KEY = 2
};

typedef struct {
    const char *name;
    int nodes;
    const char *run;
    const char *line; /* whose last value is the result; null for the time of the whole run */
    bool is_rate;
} cal_workload;

extern const cal_workload cal_workloads[CAL_WORKLOAD_COUNT];

/* Change 0 halves a key's value, or makes it "no"; change 1 doubles it, or makes it "yes". A list
 * has its first value changed. Returns the new value, for the caller to free, or null if it is not
 * allowed or makes no other machine. Either way `profile` is then fit only to be destroyed. */
char *cal_try_change(hc_profile *profile, size_t key, int which);

#endif
