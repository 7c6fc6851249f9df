#include "apps/nxlab/detect/tally.h"

#include <math.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"

/* A user's own program may print the label, as the bundled ones do for people. */
static double value(const lab_job *run, const char *label)
{
    char key[32];
    snprintf(key, sizeof key, "%s", label);
    for (char *space; (space = strchr(key, ' '));) {
        *space = '_';
    }
    double found = lab_job_figure(run, key);
    found = isnan(found) ? lab_job_value(run, label) : found;
    if (isnan(found)) {
        lab_fail("the program printed no '%s', as oscillate and diurnal do", label);
    }
    return found;
}

lab_detect_tally lab_detect_tally_runs(lab_job *const *runs, size_t count)
{
    lab_detect_tally tally = {.runs = (double)count};
    double sound = 0;
    for (size_t i = 0; i < count; i++) {
        lab_job_require(runs[i]);
        double wrong = value(runs[i], "false detections");
        double right = value(runs[i], "rounds") - wrong;
        double residual = value(runs[i], "global residual");
        sound += right;
        tally.false_detections += wrong;
        tally.delay_seconds += right * value(runs[i], "mean delay");
        tally.messages += value(runs[i], "control messages") / tally.runs;
        tally.residual += residual / tally.runs;
        tally.worst_residual = fmax(tally.worst_residual, residual);
        tally.seconds += value(runs[i], "time") / tally.runs;
    }
    tally.delay_seconds = sound > 0 ? tally.delay_seconds / sound : NAN;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += pow(value(runs[i], "time") - tally.seconds, 2);
    }
    tally.seconds_error = count > 1 ? sqrt(squares / (tally.runs * (tally.runs - 1))) : 0;
    return tally;
}
