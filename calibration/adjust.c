#include "calibration/adjust.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static const struct {
    const char *key;
    const char *unit;
    const char *without_variety;
} COSTS[CAL_COST_COUNT] = {
    {"alpha_short", "us", ""},
    {"alpha_long", "us", ""},
    {"beta", "us/byte", "it takes two lengths under one protocol"},
    {"hop_short", "us", "it takes one length at two distances"},
    {"hop_long", "us", "it takes one length at two distances"},
};

bool cal_adjust_line(hc_profile *profile, hc_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = hc_vformat(format, arguments);
    va_end(arguments);
    for (char *c = line; (c = strpbrk(c, "\r\n"));) {
        *c = ' ';
    }
    bool allowed = hc_profile_set(profile, line, error);
    free(line);
    return allowed;
}

bool cal_message_model_of(const hc_machine *machine, cal_message_model *model)
{
    *model = (cal_message_model){
        {hc_seconds(machine->alpha_short), hc_seconds(machine->alpha_long),
         hc_seconds(hc_machine_beta(machine)), hc_seconds(machine->hop_short),
         hc_seconds(machine->hop_long)},
        (double)machine->short_limit_bytes,
        machine->switching == HC_STORE_AND_FORWARD,
    };
    for (int i = 0; i < HC_MAX_DIMENSION; i++) {
        if (machine->dimension_latency[i] || machine->dimension_beta[i]) {
            return false;
        }
    }
    return true;
}

__attribute__((format(printf, 2, 3))) static void note(cal_value *self, const char *format, ...)
{
    size_t used = strlen(self->note);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->note + used, sizeof self->note - used, format, arguments);
    va_end(arguments);
}

static cal_value cost_value(const cal_fit *fit, cal_cost cost)
{
    cal_certainty certainty = fit->certainties[cost];
    bool measured = certainty != CAL_NO_ROWS && certainty != CAL_NO_VARIETY;
    cal_value it = {.key = COSTS[cost].key,
                    .value = 1e6 * fit->model.costs[cost],
                    .unit = COSTS[cost].unit,
                    .margin = measured ? 1e6 * fit->margins[cost] : NAN,
                    .settled = certainty == CAL_SETTLED};
    if (!measured) {
        note(&it, "%s; kept the base's value",
             certainty == CAL_NO_ROWS ? "no row uses that protocol" : COSTS[cost].without_variety);
    } else if (certainty == CAL_NO_SPARE) {
        note(&it, "too few rows to show its error");
    } else if (certainty == CAL_NEGATIVE) {
        note(&it, "comes out negative; held at zero");
    } else if (!it.settled) {
        note(&it, "lost in the noise, at %.3g%s", 1e6 * fit->estimates[cost],
             certainty == CAL_NOISY_KEPT ? "; kept the base's value" : "");
    }
    return it;
}

static cal_value limit_value(const cal_fit *fit)
{
    bool found = fit->step == CAL_STEP_FOUND;
    cal_value it = {.key = "short_limit",
                    .value = fit->model.short_limit,
                    .unit = "bytes",
                    .margin = NAN,
                    .settled = found && fit->most_limit <= 1.1 * fit->least_limit + 8};
    if (found) {
        note(&it, "a step at %.0f bytes", it.value);
    } else {
        note(&it, "%s; kept the base's value",
             fit->step == CAL_STEP_ABSENT ? "no step: one protocol fits every length"
                                          : "no step among these lengths");
    }
    if (found && fit->most_limit > fit->least_limit) {
        note(&it, "; the data allow %.0f to %.0f", fit->least_limit, fit->most_limit);
    }
    return it;
}

static bool set_cost(hc_profile *profile, const cal_value *it, const char *source, hc_error *error)
{
    if (it->settled) {
        return cal_adjust_line(profile, error, "%s = %.6g %s ; fitted: to %s, +-%.2g at 95%%",
                               it->key, it->value, it->unit, source, it->margin);
    }
    return cal_adjust_line(profile, error, "%s = %.6g %s ; estimated: unsettled by %s: %s", it->key,
                           it->value, it->unit, source, it->note);
}

bool cal_adjust_messages(hc_profile *profile, const cal_fit *fit, const char *source,
                         cal_value values[CAL_FITTED_VALUES], hc_error *error)
{
    for (cal_cost cost = 0; cost < CAL_COST_COUNT; cost++) {
        values[cost] = cost_value(fit, cost);
        if (!set_cost(profile, &values[cost], source, error)) {
            return false;
        }
    }
    const hc_machine *machine = hc_profile_machine(profile);
    if (machine->link_beta > machine->beta) {
        note(&values[CAL_BETA], "%sfaster than the base's links, so link_beta is the same",
             *values[CAL_BETA].note ? "; " : "");
        if (!cal_adjust_line(profile, error,
                             "link_beta = %.6g us/byte ; estimated: no slower than beta",
                             values[CAL_BETA].value)) {
            return false;
        }
    }
    cal_value *limit = &values[CAL_COST_COUNT];
    *limit = limit_value(fit);
    return cal_adjust_line(profile, error, "short_limit = %.0f bytes ; %s %s: %s", limit->value,
                           limit->settled ? "fitted: to" : "estimated: unsettled by", source,
                           limit->note);
}

bool cal_speed_can_match(const cal_serial_run *run)
{
    return run->compute_seconds > 0 && run->real_seconds > run->seconds - run->compute_seconds;
}

/* Speed divides the time of computing, and leaves that of calls and files as it is. */
bool cal_adjust_speed(hc_profile *profile, const cal_serial_run *run, cal_value *value,
                      hc_error *error)
{
    double speed = hc_profile_machine(profile)->speed * run->compute_seconds /
                   (run->real_seconds - run->seconds + run->compute_seconds);
    *value = (cal_value){"speed", speed, "", NAN, true, ""};
    note(value, "%.200s took %g s on the base, and %g s on the real machine", run->program,
         run->seconds, run->real_seconds);
    return cal_adjust_line(profile, error, "speed = %.6g ; fitted: %s", speed, value->note);
}
