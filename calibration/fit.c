/* Read from the bottom. cal_fit_messages looks for the step, asks whether it is more than noise,
 * and then judges each cost. A cost that the data cannot give is held while the rest are fitted
 * again, so that the values in the result always belong together. */
#include "calibration/fit.h"

#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

static struct {
    void (*dgels)(const char *trans, const int *m, const int *n, const int *nrhs, double *a,
                  const int *lda, double *b, const int *ldb, double *work, const int *lwork,
                  int *info, size_t trans_length);
    void (*dpotri)(const char *uplo, const int *n, double *a, const int *lda, int *info,
                   size_t uplo_length);
} lapack;

/* Relative errors below this are taken for the rounding of printed times. */
static const double NOISE_FLOOR = 1e-5;
/* A cost is settled if its margin is this small a part of it, or else of every row's time. */
static const double SETTLED_PART_OF_COST = 0.25;
static const double SETTLED_PART_OF_TIME = 0.005;

enum {
    LIMITS_PER_PASS = 100,
    WORK_DOUBLES = 1024
};

typedef struct {
    const cal_timing *timings;
    int count;
} data;

/* One problem of least squares and, once solved, its answer. */
typedef struct {
    cal_message_model model;
    bool held[CAL_COST_COUNT];
    double margins[CAL_COST_COUNT];
    double reach[CAL_COST_COUNT]; /* the largest relative change in a time, for a unit of cost */
    double squares;
    int spare_rows;
} solution;

/* How many times a message pays a cost. */
static double multiple(int cost, const cal_message_model *model, double bytes, double hops)
{
    bool is_short = bytes <= model->short_limit;
    const double multiples[] = {is_short, !is_short, model->is_stored ? hops * bytes : bytes,
                                is_short * (hops - 1), !is_short * (hops - 1)};
    return multiples[cost];
}

double cal_message_seconds(const cal_message_model *model, double bytes, double hops)
{
    double seconds = 0;
    for (int cost = 0; cost < CAL_COST_COUNT; cost++) {
        seconds += model->costs[cost] * multiple(cost, model, bytes, hops);
    }
    return seconds;
}

double cal_residual(const cal_message_model *model, const cal_timing *row)
{
    return 100 * (1 - cal_message_seconds(model, row->bytes, row->hops) / row->seconds);
}

cal_spread cal_spread_of(const cal_message_model *model, const cal_timing *timings, size_t count)
{
    cal_spread self = {.worst_row = timings};
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double percent = cal_residual(model, &timings[i]);
        self.mean += percent / (double)count;
        squares += percent * percent;
        if (fabs(percent) > fabs(self.worst)) {
            self.worst = percent;
            self.worst_row = &timings[i];
        }
    }
    self.root_mean_square = sqrt(squares / (double)count);
    return self;
}

bool cal_in_one_band(const cal_message_model *model, double shorter, double longer)
{
    return longer <= 4 * fmax(shorter, 8) &&
           (shorter > model->short_limit || longer <= model->short_limit);
}

/* Student's t for a 95% interval, to within 4%. */
static double student(int spare_rows)
{
    double x = 1.0 / spare_rows;
    return 1.96 + x * (2.4 + x * (2.0 + x * 6.35));
}

/* Weighted columns of unit length, for the costs that are not held. */
typedef struct {
    int rows; /* padded with zeros, so that there are never fewer rows than columns */
    int columns;
    int costs[CAL_COST_COUNT];
    double lengths[CAL_COST_COUNT];
    double *matrix;
    double *target;
} design;

static void add_cost(design *self, data input, solution *answer, int cost)
{
    double *column = self->matrix + self->columns * self->rows;
    double squares = 0;
    answer->reach[cost] = 0;
    for (int i = 0; i < input.count; i++) {
        cal_timing row = input.timings[i];
        column[i] = multiple(cost, &answer->model, row.bytes, row.hops) / row.seconds;
        squares += column[i] * column[i];
        answer->reach[cost] = fmax(answer->reach[cost], column[i]);
    }
    answer->held[cost] |= squares == 0;
    for (int i = 0; i < input.count; i++) {
        if (answer->held[cost]) {
            self->target[i] -= answer->model.costs[cost] * column[i];
        } else {
            column[i] /= sqrt(squares);
        }
    }
    if (!answer->held[cost]) {
        self->costs[self->columns] = cost;
        self->lengths[self->columns++] = sqrt(squares);
    }
}

/* dgels leaves R in the matrix, and in the target the solution and then the rotated residual. */
static void read_answer(design *self, data input, solution *answer)
{
    answer->spare_rows = input.count - self->columns;
    answer->squares = 0;
    for (int i = self->columns; i < self->rows; i++) {
        answer->squares += self->target[i] * self->target[i];
    }
    answer->squares = fmax(answer->squares, input.count * NOISE_FLOOR * NOISE_FLOOR);
    int info;
    lapack.dpotri("U", &self->columns, self->matrix, &self->rows, &info, 1);
    assert(info == 0);
    for (int j = 0; j < self->columns; j++) {
        int spare = answer->spare_rows;
        double variance = self->matrix[j * self->rows + j] * answer->squares;
        answer->model.costs[self->costs[j]] = self->target[j] / self->lengths[j];
        answer->margins[self->costs[j]] =
            spare > 0 ? student(spare) * sqrt(variance / spare) / self->lengths[j] : INFINITY;
    }
}

/* Fails, and holds one more cost, if that cost's column depends on those before it. */
static bool try_to_solve(data input, solution *answer)
{
    design self = {.rows = input.count + CAL_COST_COUNT};
    self.matrix = hc_allocate((size_t)self.rows * CAL_COST_COUNT, sizeof(double));
    self.target = hc_allocate((size_t)self.rows, sizeof(double));
    for (int i = 0; i < input.count; i++) {
        self.target[i] = 1;
    }
    for (int cost = 0; cost < CAL_COST_COUNT; cost++) {
        add_cost(&self, input, answer, cost);
    }
    int info = 0;
    double work[WORK_DOUBLES];
    if (self.columns > 0) {
        lapack.dgels("N", &self.rows, &self.columns, &(int){1}, self.matrix, &self.rows,
                     self.target, &self.rows, work, &(int){WORK_DOUBLES}, &info, 1);
    }
    assert(info >= 0);
    bool independent = true;
    for (int j = 0; independent && j < self.columns; j++) {
        independent = fabs(self.matrix[j * self.rows + j]) > 1e-9;
        answer->held[self.costs[j]] = !independent;
    }
    if (independent) {
        read_answer(&self, input, answer);
    }
    free(self.matrix);
    free(self.target);
    return independent;
}

static void solve(data input, solution *answer)
{
    while (!try_to_solve(input, answer)) {
    }
}

static solution solve_with_limit(data input, const cal_message_model *base, double short_limit)
{
    solution answer = {.model = *base};
    answer.model.short_limit = short_limit;
    solve(input, &answer);
    return answer;
}

/* The distinct lengths, ascending. A step can follow any but the last. */
typedef struct {
    double *bytes;
    int count;
} lengths;

static lengths distinct_lengths(data input)
{
    lengths self = {hc_allocate((size_t)input.count, sizeof(double)), 0};
    for (int i = 0; i < input.count; i++) {
        if (i == 0 || input.timings[i].bytes != input.timings[i - 1].bytes) {
            self.bytes[self.count++] = input.timings[i].bytes;
        }
    }
    return self;
}

/* Tries every place, or among very many, evenly spaced ones and then those near the best. */
static int best_step(data input, const cal_message_model *base, lengths sizes, int first, int last)
{
    int stride = (last - first) / LIMITS_PER_PASS + 1;
    int best = first;
    double least = INFINITY;
    for (int i = first; i <= last; i += stride) {
        double squares = solve_with_limit(input, base, sizes.bytes[i]).squares;
        if (squares < least) {
            least = squares;
            best = i;
        }
    }
    if (stride == 1) {
        return best;
    }
    return best_step(input, base, sizes, best > first ? best - stride : first,
                     best + stride < last ? best + stride : last);
}

/* An F test, made stricter because the step's place was chosen to look good. */
static bool is_clearly_better(const solution *self, double other_squares, int more_costs)
{
    if (self->spare_rows < 1 || more_costs < 1) {
        return false;
    }
    double ratio = (other_squares / self->squares - 1) * self->spare_rows / more_costs;
    return ratio > 2.5 * student(self->spare_rows) * student(self->spare_rows);
}

/* The furthest place in `direction` where the step would fit about as well. */
static int furthest_rival(data input, const cal_message_model *base, lengths sizes,
                          const solution *best, int place, int direction)
{
    for (int stride = direction; place + stride >= 0 && place + stride < sizes.count - 1;) {
        double squares = solve_with_limit(input, base, sizes.bytes[place + stride]).squares;
        if (is_clearly_better(best, squares, 1)) {
            break;
        }
        place += stride;
        stride += abs(stride) * direction;
    }
    return place;
}

/* Sets the step and its range in `fit`, and returns the limit to fit the costs with. */
static double choose_limit(data input, const cal_message_model *base, cal_fit *fit)
{
    lengths sizes = distinct_lengths(input);
    double limit = base->short_limit;
    bool spans = sizes.bytes[0] <= limit && sizes.bytes[sizes.count - 1] > limit;
    fit->step = spans ? CAL_STEP_ABSENT : CAL_STEP_UNSEEN;
    int place = best_step(input, base, sizes, 0, sizes.count - 2);
    solution stepped = solve_with_limit(input, base, sizes.bytes[place]);
    solution smooth = solve_with_limit(input, base, INFINITY);
    if (is_clearly_better(&stepped, smooth.squares, smooth.spare_rows - stepped.spare_rows)) {
        fit->step = CAL_STEP_FOUND;
        fit->least_limit = sizes.bytes[furthest_rival(input, base, sizes, &stepped, place, -1)];
        fit->most_limit =
            sizes.bytes[furthest_rival(input, base, sizes, &stepped, place, 1) + 1] - 1;
        if (limit < fit->least_limit || limit > fit->most_limit) {
            limit = sizes.bytes[place];
        }
    } else if (spans && (sizes.count < 3 || stepped.spare_rows < 2)) {
        fit->step = CAL_STEP_UNSEEN;
    }
    free(sizes.bytes);
    return limit;
}

static cal_certainty judge(const solution *answer, int cost, double base_value)
{
    if (answer->held[cost]) {
        int alpha = cost == CAL_HOP_SHORT ? CAL_ALPHA_SHORT : CAL_ALPHA_LONG;
        int own = cost >= CAL_HOP_SHORT ? alpha : cost;
        return cost != CAL_BETA && answer->reach[own] == 0 ? CAL_NO_ROWS : CAL_NO_VARIETY;
    }
    double value = answer->model.costs[cost];
    double margin = answer->margins[cost];
    if (answer->spare_rows == 0) {
        return value < 0 ? CAL_NEGATIVE : CAL_NO_SPARE;
    }
    if (margin <= SETTLED_PART_OF_COST * value ||
        (margin + fmax(0, -value)) * answer->reach[cost] <= SETTLED_PART_OF_TIME) {
        return CAL_SETTLED;
    }
    if (fabs(base_value - value) <= margin) {
        return CAL_NOISY_KEPT;
    }
    return value + margin < 0 ? CAL_NEGATIVE : CAL_NOISY;
}

/* Holds the most negative cost at zero, if there is one. */
static bool hold_a_negative_cost(solution *answer, cal_fit *fit)
{
    int worst = 0;
    for (int cost = 1; cost < CAL_COST_COUNT; cost++) {
        if (answer->model.costs[cost] < answer->model.costs[worst]) {
            worst = cost;
        }
    }
    if (answer->model.costs[worst] >= 0) {
        return false;
    }
    if (fit->estimates[worst] > fit->margins[worst]) {
        fit->certainties[worst] = CAL_NEGATIVE;
    }
    answer->model.costs[worst] = 0;
    answer->held[worst] = true;
    return true;
}

static void fit_costs(data input, const cal_message_model *base, double limit, cal_fit *fit)
{
    solution answer = solve_with_limit(input, base, limit);
    for (int cost = 0; cost < CAL_COST_COUNT; cost++) {
        fit->certainties[cost] = judge(&answer, cost, base->costs[cost]);
        fit->estimates[cost] = answer.model.costs[cost];
        fit->margins[cost] = answer.margins[cost];
        if (fit->certainties[cost] == CAL_NOISY_KEPT) {
            answer.model.costs[cost] = base->costs[cost];
            answer.held[cost] = true;
        }
    }
    do {
        solve(input, &answer);
    } while (hold_a_negative_cost(&answer, fit));
    fit->model = answer.model;
}

static void copy_cost(cal_fit *fit, cal_cost from, cal_cost to)
{
    fit->model.costs[to] = fit->model.costs[from];
    fit->certainties[to] = fit->certainties[from];
    fit->estimates[to] = fit->estimates[from];
    fit->margins[to] = fit->margins[from];
}

static int compare_timings(const void *left, const void *right)
{
    const cal_timing *a = left;
    const cal_timing *b = right;
    double difference = a->bytes != b->bytes ? a->bytes - b->bytes
                        : a->hops != b->hops ? a->hops - b->hops
                                             : a->seconds - b->seconds;
    return (difference > 0) - (difference < 0);
}

bool cal_fit_prepare(hc_error *error)
{
    void *library = dlopen("liblapack.so.3", RTLD_NOW | RTLD_LOCAL);
    if (library) {
        *(void **)&lapack.dgels = dlsym(library, "dgels_");
        *(void **)&lapack.dpotri = dlsym(library, "dpotri_");
    }
    return (lapack.dgels && lapack.dpotri) ||
           hc_error_set(error, "the fit needs LAPACK: %s", dlerror());
}

cal_fit cal_fit_messages(cal_timing *timings, size_t count, const cal_message_model *base)
{
    qsort(timings, count, sizeof *timings, compare_timings);
    data input = {timings, (int)count};
    cal_fit fit = {0};
    double limit = choose_limit(input, base, &fit);
    fit_costs(input, base, fit.step == CAL_STEP_ABSENT ? INFINITY : limit, &fit);
    if (fit.step == CAL_STEP_ABSENT) {
        copy_cost(&fit, CAL_ALPHA_SHORT, CAL_ALPHA_LONG);
        copy_cost(&fit, CAL_HOP_SHORT, CAL_HOP_LONG);
    }
    fit.model.short_limit = limit;
    return fit;
}
