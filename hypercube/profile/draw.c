#include "hypercube/profile/draw.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/random.h"
#include "hypercube/support/values.h"

bool hc_draw_parse(const char *text, hc_draw *out, hc_error *error)
{
    char *copy = hc_format("%s", text);
    char *seed = copy;
    const char *number = strsep(&seed, "/");
    const char *count = strsep(&seed, "/");
    uint64_t values[] = {0, 0, 1};
    bool ok = count && hc_parse_whole(count, HC_LEAST_DRAWS, HC_MOST_DRAWS, &values[1]) &&
              hc_parse_whole(number, 1, values[1], &values[0]) &&
              (!seed || hc_parse_whole(seed, 0, UINT64_MAX, &values[2]));
    free(copy);
    *out = (hc_draw){(int32_t)values[0], (int32_t)values[1], values[2]};
    return ok || hc_error_set(error, "'%.80s' is not like 3/20, the third of %d to %d draws", text,
                              HC_LEAST_DRAWS, HC_MOST_DRAWS);
}

char *hc_draw_text(hc_draw self)
{
    return self.seed == 1 ? hc_format("%d/%d", self.number, self.count)
                          : hc_format("%d/%d/%" PRIu64, self.number, self.count, self.seed);
}

double *hc_draw_shares(hc_draw set, const char *group)
{
    hc_random random = {set.seed};
    for (; *group; group++) {
        random.state = hc_random_mix(random.state, (unsigned char)*group);
    }
    double *shares = hc_allocate((size_t)set.count, sizeof *shares);
    for (int32_t part = 0; part < set.count; part++) {
        uint64_t place = hc_random_next(&random) % (uint64_t)(part + 1);
        shares[part] = shares[place];
        shares[place] = (part + hc_random_real(&random)) / set.count;
    }
    return shares;
}

/* A value's line as it stands, and as it is drawn. Both are null if it has no range. */
typedef struct {
    char *own;
    char *drawn;
} choice;

static choice choose(hc_draw self, const hc_profile *profile, size_t key)
{
    const hc_estimate *estimate = hc_profile_estimate(profile, key);
    if (!estimate) {
        return (choice){0};
    }
    double *shares = hc_draw_shares(self, hc_estimate_group(estimate));
    char *value = hc_estimate_pick(estimate, shares[self.number - 1]);
    choice it = {hc_format("%s = %s ; set: held, to agree with the rest", hc_profile_key(key),
                           hc_profile_value(profile, key)),
                 hc_format("%s = %s ; set: draw %d of %d", hc_profile_key(key), value, self.number,
                           self.count)};
    free(value);
    free(shares);
    return it;
}

static void set_line(hc_profile *profile, const char *line)
{
    if (line) {
        hc_profile_set(profile, line, &(hc_error){0});
    }
}

/* Where the drawn values do not agree, as a share may not with one that the user has set, they are
 * taken one by one, and any that would spoil the machine is not. */
void hc_draw_apply(hc_draw self, hc_profile *profile)
{
    size_t keys = self.number ? hc_profile_key_count() : 0;
    choice *choices = hc_allocate(keys + 1, sizeof *choices);
    for (size_t i = 0; i < keys; i++) {
        choices[i] = choose(self, profile, i);
        set_line(profile, choices[i].drawn);
    }
    hc_error error;
    bool agree = hc_profile_check(profile, &error);
    for (size_t i = 0; i < keys && !agree; i++) {
        set_line(profile, choices[i].own);
    }
    for (size_t i = 0; i < keys; i++) {
        set_line(profile, agree ? NULL : choices[i].drawn);
        set_line(profile, hc_profile_check(profile, &error) ? NULL : choices[i].own);
        free(choices[i].own);
        free(choices[i].drawn);
    }
    free(choices);
}

int32_t hc_draw_first_alike(hc_draw self, const hc_profile *profile)
{
    bool *differs = hc_allocate((size_t)self.number + 1, sizeof *differs);
    for (size_t key = 0; key < hc_profile_key_count() && self.number; key++) {
        const hc_estimate *estimate = hc_profile_estimate(profile, key);
        if (estimate) {
            double *shares = hc_draw_shares(self, hc_estimate_group(estimate));
            double own = hc_estimate_level(estimate, shares[self.number - 1]);
            differs[0] = true;
            for (int32_t other = 1; other < self.number; other++) {
                differs[other] =
                    differs[other] || hc_estimate_level(estimate, shares[other - 1]) != own;
            }
            free(shares);
        }
    }
    int32_t first = 0;
    while (differs[first]) {
        first++;
    }
    free(differs);
    return first;
}

char *hc_draw_warning(const hc_profile *profile)
{
    char *text = NULL;
    for (size_t key = 0; key < hc_profile_key_count(); key++) {
        if (strcmp(hc_profile_standing(profile, key), "estimated") == 0 &&
            !hc_profile_estimate(profile, key)) {
            char *longer = hc_format(
                "%s%s %s", text ? text : "draws hold fixed these estimates, which have no range",
                text ? "," : ":", hc_profile_key(key));
            free(text);
            text = longer;
        }
    }
    return text;
}
