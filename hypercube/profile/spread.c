/* Causes are found by forward regression: take the group that best explains what is left of the
 * result, remove its part from the result and from the other groups, and go on while chance would
 * seldom give so good a fit to any of them. */
#include "hypercube/profile/spread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static const double TAIL = 0.05;
static const double CHANCE = 0.02;      /* of naming, at one step, a group that has no effect */
static const double LEAST_SHARE = 0.03; /* that is worth naming */
static const double ROUNDING = 1e-9;

static int ascending(const void *first, const void *second)
{
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

/* Each value stands at the middle of its own part of the whole. */
static double quantile(const double *sorted, size_t count, double share)
{
    double place = fmin(fmax(share * (double)count - 0.5, 0), (double)count - 1);
    size_t below = (size_t)place;
    return sorted[below] + (sorted[(size_t)ceil(place)] - sorted[below]) * (place - (double)below);
}

/* Those of `items` whose draws have a value. The caller frees them. */
static double *kept(const double *items, const double *values, int32_t draws, size_t *count)
{
    double *some = hc_allocate((size_t)draws + 1, sizeof *some);
    *count = 0;
    for (int32_t i = 0; i < draws; i++) {
        if (isfinite(values[i])) {
            some[(*count)++] = items[i];
        }
    }
    return some;
}

hc_spread hc_spread_of(const double *values, int32_t count)
{
    size_t n;
    double *sorted = kept(values, values, count, &n);
    qsort(sorted, n, sizeof *sorted, ascending);
    hc_spread self = {NAN, NAN};
    if (n > 0) {
        self = (hc_spread){quantile(sorted, n, TAIL), quantile(sorted, n, 1 - TAIL)};
    }
    free(sorted);
    return self;
}

typedef struct {
    const char *group;
    double *levels;
} candidate;

typedef struct {
    size_t draws; /* that have a value */
    double *rest; /* what is not yet explained */
    candidate *candidates;
    size_t count;
} regression;

static double dot(const double *first, const double *second, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += first[i] * second[i];
    }
    return sum;
}

static void centre(double *items, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += items[i];
    }
    for (size_t i = 0; i < count; i++) {
        items[i] -= sum / (double)count;
    }
}

static void remove_part(double *items, const double *along, size_t count)
{
    double amount = dot(items, along, count) / dot(along, along, count);
    for (size_t i = 0; i < count; i++) {
        items[i] -= amount * along[i];
    }
}

static void add_candidate(regression *self, const hc_estimate *estimate, hc_draw set,
                          const double *values)
{
    const char *group = hc_estimate_group(estimate);
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(self->candidates[i].group, group) == 0) {
            return;
        }
    }
    double *shares = hc_draw_shares(set, group);
    double *levels = kept(shares, values, set.count, &self->draws);
    free(shares);
    for (size_t i = 0; i < self->draws; i++) {
        levels[i] = hc_estimate_level(estimate, levels[i]);
    }
    centre(levels, self->draws);
    self->candidates = hc_grow(self->candidates, self->count, sizeof *self->candidates);
    self->candidates[self->count++] = (candidate){group, levels};
}

/* Whether a group that explains this share of what is left stands out, by Fisher's z. */
static bool stands_out(const regression *self, double share, size_t found)
{
    double freedom = (double)self->draws - 3 - (double)found;
    double z = atanh(sqrt(fmin(share, 1 - ROUNDING))) * sqrt(fmax(freedom, 0));
    /* With very few draws, two switches may well go together in all of them. */
    return freedom >= 7 && erfc(z / sqrt(2)) * (double)self->count < CHANCE;
}

static bool find_next(regression *self, double whole, hc_causes *causes)
{
    size_t n = self->draws;
    const candidate *best = NULL;
    double most = 0;
    for (const candidate *it = self->candidates; it < self->candidates + self->count; it++) {
        double size = dot(it->levels, it->levels, n);
        double explained = size > ROUNDING ? pow(dot(it->levels, self->rest, n), 2) / size : 0;
        if (explained > most) {
            most = explained;
            best = it;
        }
    }
    if (!best || most < LEAST_SHARE * whole ||
        !stands_out(self, most / dot(self->rest, self->rest, n), causes->count)) {
        return false;
    }
    causes->all[causes->count++] = (hc_cause){best->group, most / whole};
    remove_part(self->rest, best->levels, n);
    for (const candidate *it = self->candidates; it < self->candidates + self->count; it++) {
        if (it != best) {
            remove_part(it->levels, best->levels, n);
        }
    }
    return true;
}

hc_causes hc_spread_causes(const double *values, hc_draw set, const hc_profile *const *profiles)
{
    regression self = {0};
    self.rest = kept(values, values, set.count, &self.draws);
    hc_causes causes = {0};
    bool positive = true;
    for (size_t i = 0; i < self.draws; i++) {
        causes.varies |= fabs(self.rest[i] - self.rest[0]) > ROUNDING * fabs(self.rest[0]);
        positive &= self.rest[i] > 0;
    }
    for (size_t i = 0; i < self.draws && positive; i++) {
        self.rest[i] = log(self.rest[i]);
    }
    centre(self.rest, self.draws);
    for (; causes.varies && *profiles; profiles++) {
        for (size_t key = 0; key < hc_profile_key_count(); key++) {
            if (hc_profile_estimate(*profiles, key)) {
                add_candidate(&self, hc_profile_estimate(*profiles, key), set, values);
            }
        }
    }
    double whole = dot(self.rest, self.rest, self.draws);
    while (self.count && causes.count < HC_MOST_CAUSES && find_next(&self, whole, &causes)) {
    }
    while (self.count) {
        free(self.candidates[--self.count].levels);
    }
    free(self.candidates);
    free(self.rest);
    return causes;
}

char *hc_causes_text(const hc_causes *self)
{
    char *text = hc_format("%s", self->count    ? ""
                                 : self->varies ? "too few draws to tell"
                                                : "nothing");
    for (size_t i = 0; i < self->count; i++) {
        char *longer = hc_format("%s%s%s %.0f%%", text, i ? ", " : "", self->all[i].group,
                                 100 * self->all[i].share);
        free(text);
        text = longer;
    }
    return text;
}
