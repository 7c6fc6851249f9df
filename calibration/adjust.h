/* Changes a profile until it agrees with measurements, and notes in it where each value is from. */
#ifndef CAL_ADJUST_H
#define CAL_ADJUST_H

#include "calibration/fit.h"
#include "hypercube/profile/profile.h"

/* One value that was changed. */
typedef struct {
    const char *key;
    double value;
    const char *unit;
    double margin; /* at 95%, or NAN */
    bool settled;
    char note[320];
} cal_value;

enum {
    CAL_FITTED_VALUES = CAL_COST_COUNT + 1
};

/* False if the machine's dimensions are unequal, which a count of hops cannot tell apart. */
bool cal_message_model_of(const hc_machine *machine, cal_message_model *model);

/* Sets the costs and the short limit. `source` names the measurements. These three fail on a value
 * that no profile may have. */
bool cal_adjust_messages(hc_profile *profile, const cal_fit *fit, const char *source,
                         cal_value values[CAL_FITTED_VALUES], hc_error *error);

/* A program's times on one node. */
typedef struct {
    const char *program;
    double seconds;         /* on the profile as it is */
    double compute_seconds; /* of those */
    double real_seconds;
} cal_serial_run;

/* Whether any speed would give the real time. */
bool cal_speed_can_match(const cal_serial_run *run);

bool cal_adjust_speed(hc_profile *profile, const cal_serial_run *run, cal_value *value,
                      hc_error *error);

/* Sets a line of the profile. Its text may hold a file's name, and so anything. */
__attribute__((format(printf, 3, 4))) bool cal_adjust_line(hc_profile *profile, hc_error *error,
                                                           const char *format, ...);

#endif
