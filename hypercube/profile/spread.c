/* Causes come from a linear regression of the result, or of its logarithm, on every group's level.
 * That takes more draws than there are groups. With fewer, a group that happens to go with several
 * others would get their credit, so then only one that explains most of the result is named. */
#include "hypercube/profile/spread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static const double TAIL = 0.05;
static const double CHANCE = 0.02;      /* of naming some group that has no effect */
static const double LEAST_SHARE = 0.03; /* that is worth naming */
static const double DOMINANT_SHARE = 0.75;
static const size_t DOMINANT_DRAWS = 20;
static const size_t SPARE_DRAWS = 10;
static const double ROUNDING = 1e-9;

static int ascending(const void *first, const void *second)
{
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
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

/* Each value stands at the middle of its own part of the whole. */
double hc_spread_quantile(const double *values, int32_t count, double share)
{
    size_t n;
    double *sorted = kept(values, values, count, &n);
    qsort(sorted, n, sizeof *sorted, ascending);
    double place = fmax(fmin(share * (double)n - 0.5, (double)n - 1), 0);
    double below = sorted[(size_t)place];
    double found = below + (sorted[(size_t)ceil(place)] - below) * (place - floor(place));
    free(sorted);
    return n > 0 ? found : NAN;
}

hc_spread hc_spread_of(const double *values, int32_t count)
{
    return (hc_spread){hc_spread_quantile(values, count, TAIL),
                       hc_spread_quantile(values, count, 1 - TAIL)};
}

/* Its columns are the groups' levels and then the result, each less its mean. */
typedef struct {
    size_t draws; /* that have a value */
    size_t groups;
    const char **names;
    double **columns;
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

static void add_column(regression *self, double *column)
{
    centre(column, self->draws);
    self->columns = hc_grow(self->columns, self->groups, sizeof *self->columns);
    self->columns[self->groups] = column;
}

static void add_group(regression *self, const hc_estimate *estimate, hc_draw set,
                      const double *values)
{
    const char *group = hc_estimate_group(estimate);
    for (size_t i = 0; i < self->groups; i++) {
        if (strcmp(self->names[i], group) == 0) {
            return;
        }
    }
    double *shares = hc_draw_shares(set, group);
    double *levels = kept(shares, values, set.count, &self->draws);
    free(shares);
    for (size_t i = 0; i < self->draws; i++) {
        levels[i] = hc_estimate_level(estimate, levels[i]);
    }
    add_column(self, levels);
    self->names = hc_grow(self->names, self->groups, sizeof *self->names);
    self->names[self->groups++] = group;
}

/* Keeps the largest, in order. `z` is its effect in standard errors. */
static void consider(hc_causes *causes, const regression *self, size_t group, double share,
                     double z)
{
    if (!(share >= LEAST_SHARE && erfc(z / sqrt(2)) * (double)self->groups < CHANCE)) {
        return;
    }
    hc_cause cause = {self->names[group], share};
    causes->count += causes->count < HC_MOST_CAUSES;
    for (size_t i = 0; i < causes->count; i++) {
        if (cause.share > causes->all[i].share) {
            hc_cause smaller = causes->all[i];
            causes->all[i] = cause;
            cause = smaller;
        }
    }
}

static void find_dominant(const regression *self, hc_causes *causes)
{
    size_t n = self->draws;
    const double *result = self->columns[self->groups];
    for (size_t i = 0; i < self->groups && n >= DOMINANT_DRAWS; i++) {
        const double *levels = self->columns[i];
        double share =
            pow(dot(levels, result, n), 2) / dot(levels, levels, n) / dot(result, result, n);
        if (share >= DOMINANT_SHARE) {
            /* Fisher's z. */
            consider(causes, self, i, share, atanh(sqrt(fmin(share, 1))) * sqrt((double)n - 3));
        }
    }
    /* Two that go together cannot be told apart. */
    causes->count = causes->count == 1;
}

/* Goodnight's sweep of one column of a matrix of products. Once all the groups are swept, the last
 * column has their effects, and the diagonal what their errors are multiples of. */
static void sweep(double *matrix, size_t size, size_t pivot)
{
    double *own = matrix + pivot * size;
    double scale = own[pivot];
    own[pivot] = 1;
    for (size_t j = 0; j < size; j++) {
        own[j] /= scale;
    }
    for (double *row = matrix; row < matrix + size * size; row += size) {
        double amount = row[pivot];
        for (size_t j = 0; j < size && row != own; j++) {
            row[j] = (j == pivot ? 0 : row[j]) - amount * own[j];
        }
    }
}

static void find_all(const regression *self, hc_causes *causes)
{
    size_t last = self->groups;
    size_t size = last + 1;
    double *matrix = hc_allocate(size * size, sizeof *matrix);
    double *parts = hc_allocate(size, sizeof *parts);
    for (size_t i = 0; i < size * size; i++) {
        matrix[i] = dot(self->columns[i / size], self->columns[i % size], self->draws);
    }
    for (size_t i = 0; i < last; i++) {
        /* A switch may be the same in all the draws that have a value. */
        if (matrix[i * size + i] > ROUNDING) {
            parts[i] = dot(self->columns[i], self->columns[i], self->draws);
            sweep(matrix, size, i);
        }
    }
    double freedom = (double)(self->draws - size);
    double noise = fmax(matrix[size * size - 1], 0) / freedom;
    double whole = noise * (double)self->draws;
    for (size_t i = 0; i < last; i++) {
        parts[i] *= pow(matrix[i * size + last], 2);
        whole += parts[i];
    }
    for (size_t i = 0; i < last; i++) {
        /* Student's t, squared, and Wallace's normal deviate for it. */
        double square = pow(matrix[i * size + last], 2) / (noise * matrix[i * size + i]);
        consider(causes, self, i, parts[i] / whole, sqrt(freedom * log1p(square / freedom)));
    }
    free(parts);
    free(matrix);
}

hc_causes hc_spread_causes(const double *values, hc_draw set, const hc_profile *const *profiles)
{
    regression self = {0};
    double *result = kept(values, values, set.count, &self.draws);
    hc_causes causes = {0};
    bool positive = true;
    for (size_t i = 0; i < self.draws; i++) {
        causes.varies |= fabs(result[i] - result[0]) > ROUNDING * fabs(result[0]);
        positive &= result[i] > 0;
    }
    for (size_t i = 0; i < self.draws && positive; i++) {
        result[i] = log(result[i]);
    }
    for (; causes.varies && *profiles; profiles++) {
        for (size_t key = 0; key < hc_profile_key_count(); key++) {
            if (hc_profile_estimate(*profiles, key)) {
                add_group(&self, hc_profile_estimate(*profiles, key), set, values);
            }
        }
    }
    add_column(&self, result);
    causes.draws_wanted = self.groups + SPARE_DRAWS;
    (self.draws >= causes.draws_wanted ? find_all : find_dominant)(&self, &causes);
    for (size_t i = 0; i <= self.groups; i++) {
        free(self.columns[i]);
    }
    free(self.columns);
    free(self.names);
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
