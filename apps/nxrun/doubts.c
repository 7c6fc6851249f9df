#include "apps/nxrun/doubts.h"

#include <error.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "hypercube/profile/spread.h"
#include "hypercube/support/result_file.h"

static hc_causes causes_of(const nxrun_request *request, const double *seconds)
{
    return hc_spread_causes(seconds, request->draw,
                            (const hc_profile *[]){request->run.profile, NULL});
}

static void say_failures(hc_draw draw, const hc_status *statuses)
{
    int32_t failures = 0;
    for (int32_t i = draw.count; i > 0; i--) {
        failures += statuses[i - 1] != HC_STATUS_SUCCESS;
        draw.number = statuses[i - 1] != HC_STATUS_SUCCESS ? i : draw.number;
    }
    if (failures) {
        hc_status first = statuses[draw.number - 1];
        char *text = hc_draw_text(draw);
        error(
            0, 0,
            "warning: whether the run succeeds is undecided: %d of %d draws did not, and are left "
            "out. To see one %s, give --draw %s in place of --uncertainty",
            failures, draw.count,
            first == HC_STATUS_DEADLOCK      ? "deadlock"
            : first == HC_STATUS_OUT_OF_TIME ? "run out of time"
                                             : "fail",
            text);
        free(text);
    }
}

static void say_cause(const hc_profile *profile, const hc_cause *cause)
{
    fprintf(stderr, "  %3.0f%%  %s", 100 * cause->share, cause->group);
    const char *separator = ":";
    for (size_t key = 0; key < hc_profile_key_count(); key++) {
        const hc_estimate *estimate = hc_profile_estimate(profile, key);
        if (estimate && strcmp(hc_estimate_group(estimate), cause->group) == 0 &&
            strcmp(hc_profile_key(key), cause->group) != 0) {
            fprintf(stderr, "%s %s", separator, hc_profile_key(key));
            separator = ",";
        }
    }
    fputc('\n', stderr);
}

void nxrun_doubts_say(const nxrun_request *request, const double *seconds,
                      const hc_status *statuses)
{
    char *warning = hc_draw_warning(request->run.profile);
    if (warning) {
        error(0, 0, "warning: %s", warning);
        free(warning);
    }
    say_failures(request->draw, statuses);
    hc_spread spread = hc_spread_of(seconds, request->draw.count);
    if (isnan(spread.low)) {
        return;
    }
    error(0, 0, "%.6f to %.6f s in the middle 90%% of %d draws (not a confidence interval)",
          spread.low, spread.high, request->draw.count);
    hc_causes causes = causes_of(request, seconds);
    error(0, 0, "%s",
          causes.count    ? "the estimates that move it most, with their shares of the variance:"
          : causes.varies ? "the draws are too few to tell which estimates move it most"
                          : "no estimate moves it");
    for (size_t i = 0; i < causes.count; i++) {
        say_cause(request->run.profile, &causes.all[i]);
    }
    size_t draws = (size_t)request->draw.count;
    if (causes.varies && draws < causes.draws_wanted) {
        error(0, 0, "to rank them all takes %zu draws or more", causes.draws_wanted);
    } else if (causes.varies && !causes.count) {
        error(0, 0,
              "no effect stands out from chance; try %zu draws, unless the program's schedule "
              "is what varies",
              MIN(3 * draws, HC_MOST_DRAWS));
    }
}

static json_t *uncertainty_of(const nxrun_request *request, const double *seconds)
{
    json_t *each = json_array();
    for (int32_t i = 0; i < request->draw.count; i++) {
        json_array_append_new(each, isnan(seconds[i]) ? json_null() : json_real(seconds[i]));
    }
    json_t *shares = json_object();
    hc_causes causes = causes_of(request, seconds);
    for (size_t i = 0; i < causes.count; i++) {
        json_object_set_new(shares, causes.all[i].group, json_real(causes.all[i].share));
    }
    hc_spread spread = hc_spread_of(seconds, request->draw.count);
    return json_pack("{s:i, s:o?, s:o?, s:o, s:o}", "draws", request->draw.count, "seconds_low",
                     json_real(spread.low), "seconds_high", json_real(spread.high), "moved_by",
                     shares, "seconds", each);
}

bool nxrun_doubts_write_stats(const nxrun_request *request, const double *seconds,
                              const char *nominal)
{
    json_t *stats = json_load_file(nominal, 0, NULL);
    hc_result_file file;
    bool opened = stats && hc_result_file_open(&file, request->stats);
    if (opened) {
        if (seconds) {
            json_object_set_new(stats, "uncertainty", uncertainty_of(request, seconds));
        }
        json_dumpf(stats, file.stream, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
        fputc('\n', file.stream);
    }
    json_decref(stats);
    return opened && hc_result_file_close(&file);
}
