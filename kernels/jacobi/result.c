#include "kernels/jacobi/result.h"

#include <cube.h>
#include <stdlib.h>

#include "kernels/jacobi/blas.h"

bool jacobi_result_create(jacobi_result *self, int order, bool vectors)
{
    size_t count = (size_t)order;
    *self = (jacobi_result){.values = calloc(count, sizeof(double)),
                            .vectors = vectors ? calloc(count * count, sizeof(double)) : NULL};
    if (self->values == NULL || (vectors && self->vectors == NULL)) {
        jacobi_result_release(self);
        return false;
    }
    return true;
}

void jacobi_result_release(jacobi_result *self)
{
    free(self->values);
    free(self->vectors);
    *self = (jacobi_result){0};
}

bool jacobi_result_is_open(const jacobi_result *self, const jacobi_options *options)
{
    return !self->converged && self->sweeps < options->max_sweeps;
}

void jacobi_result_count_sweep(jacobi_result *self, const jacobi_options *options, long rotations,
                               double start)
{
    double earlier_seconds = self->seconds;
    self->seconds = dclock() - start;
    self->sweeps++;
    if (options->on_sweep != NULL) {
        options->on_sweep(self->sweeps, rotations, self->seconds - earlier_seconds,
                          options->context);
    }
}

static int compare_values(const void *left, const void *right)
{
    const jacobi_eigenpair *a = left;
    const jacobi_eigenpair *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

/* The largest component is made positive, so that the sign does not depend on the solver. */
static void copy_vector(int order, const double *from, double *to)
{
    double sign = from[idamax_(&order, from, &JACOBI_UNIT_STEP) - 1] < 0 ? -1 : 1;
    for (int i = 0; i < order; i++) {
        to[i] = from[i] == 0 ? 0 : sign * from[i];
    }
}

void jacobi_result_fill(jacobi_result *self, int order, jacobi_eigenpair *pairs, double scale)
{
    qsort(pairs, (size_t)order, sizeof *pairs, compare_values);
    for (int k = 0; k < order; k++) {
        self->values[k] = pairs[k].value / scale;
        if (self->vectors != NULL) {
            copy_vector(order, pairs[k].vector, self->vectors + k * order);
        }
    }
}
