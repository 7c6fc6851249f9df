/* The whole inversion, and its check.
 *
 * Forming XA - I would take the server as long as all the workers' work, and a second copy of A.
 * So A is applied to a few random vectors V beforehand, and X (A V) - V is measured afterwards.
 *
 * If A is singular, XA - I has an eigenvalue of -1 whatever X is, so a residual well below 1 shows
 * that it is not. The same holds with the unknowns in any other units. A second set of vectors uses
 * units that even out A's columns, so that a matrix is not refused for its scaling alone. */
#include <cube.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "hypercube/support/random.h"
#include "kernels/gauss_jordan/blas.h"
#include "kernels/gauss_jordan/gauss_jordan.h"
#include "kernels/gauss_jordan/schedule.h"

enum {
    PROBES = 4,
    BOTH_SETS = 2 * PROBES
};

typedef struct {
    int order;
    double *vectors;      /* -V, and in the end X A V - V: the plain set, then the evened one */
    double *images;       /* A V */
    double *column_sizes; /* of A */
} check;

static bool begin_check(check *self, const double *matrix, int order)
{
    int count = order * BOTH_SETS;
    double *memory = calloc(2 * (size_t)count + (size_t)order, sizeof *memory);
    if (memory == NULL) {
        return false;
    }
    *self = (check){order, memory, memory + count, memory + 2 * count};

    hc_random random = {0};
    for (int i = 0; i < order; i++) {
        const double *column = &matrix[i * order];
        double size = fabs(column[idamax_(&order, column, &(int){1}) - 1]);
        self->column_sizes[i] = size > 0 ? size : 1;
        for (int probe = 0; probe < PROBES; probe++) {
            /* Small enough that A V cannot overflow. Its variance is 1 / (3 order^2). */
            double value = (2 * hc_random_real(&random) - 1) / order;
            self->vectors[i + probe * order] = value;
            self->vectors[i + (PROBES + probe) * order] = value / self->column_sizes[i];
        }
    }
    gauss_jordan_add_product(order, BOTH_SETS, order, matrix, self->vectors, self->images);
    dscal_(&count, &(double){-1}, self->vectors, &(int){1});
    return true;
}

static double residual_of_set(const check *self, const double *errors)
{
    return dnrm2_(&(int){self->order * PROBES}, errors, &(int){1}) * self->order *
           sqrt(3.0 / PROBES);
}

static void end_check(const check *self, const double *inverse, gauss_jordan_report *report)
{
    int order = self->order;
    gauss_jordan_add_product(order, BOTH_SETS, order, inverse, self->images, self->vectors);
    double *evened = &self->vectors[PROBES * order];
    for (int probe = 0; probe < PROBES; probe++) {
        for (int i = 0; i < order; i++) {
            evened[i + probe * order] *= self->column_sizes[i];
        }
    }
    report->residual = residual_of_set(self, self->vectors);
    report->evened_residual = residual_of_set(self, evened);
    report->verdict = fmin(report->residual, report->evened_residual) < GAUSS_JORDAN_MOST_RESIDUAL
                          ? GAUSS_JORDAN_INVERTED
                          : GAUSS_JORDAN_NEARLY_SINGULAR;
}

static bool is_finite(const double *matrix, int order)
{
    for (int i = 0; i < order * order; i++) {
        if (!isfinite(matrix[i])) {
            return false;
        }
    }
    return true;
}

static void run(gauss_jordan_schedule *schedule, const check *probes,
                const adaptive_options *options, gauss_jordan_report *report)
{
    adaptive_application application = gauss_jordan_application(schedule);
    adaptive_serve(&application, options, &report->run);
    if (report->run.outcome != ADAPTIVE_FINISHED) {
        return;
    }
    if (gauss_jordan_is_complete(schedule)) {
        gauss_jordan_assemble(&schedule->store);
        end_check(probes, schedule->store.matrix, report);
    }
    if (report->verdict != GAUSS_JORDAN_INVERTED &&
        !is_finite(schedule->store.matrix, schedule->store.order)) {
        report->verdict = GAUSS_JORDAN_OVERFLOWED;
    }
}

void gauss_jordan_invert(double *matrix, int order, int block, const adaptive_options *options,
                         gauss_jordan_report *report)
{
    *report = (gauss_jordan_report){
        .run = {.outcome = ADAPTIVE_FAILED, .error = "the server has no memory for the matrix"},
        .verdict = GAUSS_JORDAN_SINGULAR};
    if (block < 1 || block > order || (order - 1) / block >= GAUSS_JORDAN_MAX_BLOCKS) {
        snprintf(report->run.error, sizeof report->run.error,
                 "block %d does not suit order %d: give from a %dth of the order to all of it",
                 block, order, GAUSS_JORDAN_MAX_BLOCKS);
        return;
    }
    check probes;
    if (!begin_check(&probes, matrix, order)) {
        return;
    }
    gauss_jordan_schedule schedule;
    if (gauss_jordan_schedule_init(&schedule, matrix, order, block, (int)numnodes() - 1)) {
        run(&schedule, &probes, options, report);
    }
    gauss_jordan_schedule_destroy(&schedule);
    free(probes.vectors);
}
