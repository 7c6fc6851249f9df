#include "calibration/sensitivity.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

const cal_workload cal_workloads[CAL_WORKLOAD_COUNT] = {
    {"jacobi", 16, "jacobi --random 64", NULL, false},
    {"linpack", 16, "linpack --order 500 --csv", "500,", true},
    {"loop", 1, "probe loops --repeats 1", "edges,", true},
    {"handler", 8, "probe handler --bytes 8", "8,3,", false},
    {"gdsum", 32, "probe global --bytes 8000", "gdsum,", false},
};

char *cal_try_change(hc_profile *profile, size_t key, int which)
{
    char before[sizeof(hc_machine)];
    memcpy(before, hc_profile_machine(profile), sizeof before);
    char *present = hc_profile_value(profile, key);
    char *unit;
    double number = strtod(present, &unit);
    char *value = unit == present ? hc_format("%s", which ? "yes" : "no")
                                  : hc_format("%.10g%s", number * (which ? 2 : 0.5), unit);
    char *assignment = hc_format("%s=%s", hc_profile_key(key), value);
    hc_error error;
    if (!hc_profile_set(profile, assignment, &error) || !hc_profile_check(profile, &error) ||
        memcmp(before, (const char *)hc_profile_machine(profile), sizeof before) == 0) {
        free(value);
        value = NULL;
    }
    free(assignment);
    free(present);
    return value;
}
