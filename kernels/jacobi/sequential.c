#include <cube.h>
#include <stdlib.h>

#include "kernels/jacobi/blas.h"
#include "kernels/jacobi/result.h"
#include "kernels/jacobi/rotation.h"

/* Each column of the matrix is followed by its eigenvector, so that one call rotates both. */
typedef struct {
    int order;
    int length; /* of the two together */
    int stride;
    double *columns;
    double *weights;
    double threshold;
} solver;

static double *column(const solver *self, int index)
{
    return self->columns + index * self->stride;
}

static void load_matrix(solver *self, const double *matrix, double scale)
{
    for (int j = 0; j < self->order; j++) {
        dcopy_(&self->order, matrix + j * self->order, &JACOBI_UNIT_STEP, column(self, j),
               &JACOBI_UNIT_STEP);
        dscal_(&self->order, &scale, column(self, j), &JACOBI_UNIT_STEP);
        if (self->length > self->order) {
            column(self, j)[self->order + j] = 1;
        }
    }
}

static bool has_converged(solver *self)
{
    for (int j = 0; j < self->order; j++) {
        const double *elements = column(self, j);
        self->weights[j] = jacobi_weight(elements[j]);
        for (int i = 0; i < j; i++) {
            if (jacobi_exceeds(elements[i], self->threshold, self->weights[i], self->weights[j])) {
                return false;
            }
        }
    }
    return true;
}

static bool rotate(solver *self, int p, int q)
{
    double *column_p = column(self, p);
    double *column_q = column(self, q);
    jacobi_rotation rotation = {.p = p, .q = q};
    jacobi_pivot pivot = {column_p[p], column_q[q], column_q[p], column_q[p]};
    jacobi_plan(&rotation, &pivot, self->threshold);
    if (!jacobi_is_performed(&rotation)) {
        return false;
    }
    drot_(&self->length, column_p, &JACOBI_UNIT_STEP, column_q, &JACOBI_UNIT_STEP, &rotation.cosine,
          &rotation.sine);
    jacobi_store_pivot(&pivot, &rotation, column_p, column_q);
    dcopy_(&self->order, column_p, &JACOBI_UNIT_STEP, self->columns + p, &self->stride);
    dcopy_(&self->order, column_q, &JACOBI_UNIT_STEP, self->columns + q, &self->stride);
    return true;
}

static long sweep(solver *self)
{
    long rotations = 0;
    for (int p = 0; p < self->order; p++) {
        for (int q = p + 1; q < self->order; q++) {
            rotations += rotate(self, p, q);
        }
    }
    return rotations;
}

static void iterate(solver *self, const jacobi_options *options, jacobi_result *result)
{
    double start = dclock();
    result->converged = has_converged(self);
    while (jacobi_result_is_open(result, options)) {
        long rotations = sweep(self);
        result->converged = has_converged(self);
        jacobi_result_count_sweep(result, options, rotations, start);
    }
}

bool jacobi_solve_sequential(int order, const double *matrix, const jacobi_options *options,
                             jacobi_result *result)
{
    solver self = {.order = order,
                   .length = options->vectors ? 2 * order : order,
                   .threshold = options->threshold};
    self.stride = jacobi_stride(self.length);
    self.columns = calloc((size_t)order * (size_t)self.stride, sizeof *self.columns);
    self.weights = calloc((size_t)order, sizeof *self.weights);
    jacobi_eigenpair *pairs = calloc((size_t)order, sizeof *pairs);
    bool ready = self.columns != NULL && self.weights != NULL && pairs != NULL &&
                 jacobi_result_create(result, order, options->vectors);
    if (ready) {
        double scale = jacobi_scale(jacobi_largest(order * order, matrix));
        load_matrix(&self, matrix, scale);
        iterate(&self, options, result);
        for (int j = 0; j < order; j++) {
            pairs[j] = (jacobi_eigenpair){column(&self, j)[j], column(&self, j) + order};
        }
        jacobi_result_fill(result, order, pairs, scale);
    }
    free(self.columns);
    free(self.weights);
    free(pairs);
    return ready;
}
