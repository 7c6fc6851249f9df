/* How both solvers build a jacobi_result. */
#ifndef JACOBI_RESULT_H
#define JACOBI_RESULT_H

#include "kernels/jacobi/jacobi.h"

/* An element of the final diagonal, and its eigenvector if this node is to have them. */
typedef struct {
    double value;
    const double *vector;
} jacobi_eigenpair;

/* Clears `self` and allocates its arrays. If that fails, there is nothing to free. */
bool jacobi_result_create(jacobi_result *self, int order, bool vectors);
void jacobi_result_release(jacobi_result *self);

/* Whether another sweep is needed and allowed. */
bool jacobi_result_is_open(const jacobi_result *self, const jacobi_options *options);

/* Records a sweep that has just ended. `start` is the clock before the first. */
void jacobi_result_count_sweep(jacobi_result *self, const jacobi_options *options, long rotations,
                               double start);

/* Sorts `pairs` and copies them into the result, undoing the matrix's `scale`. */
void jacobi_result_fill(jacobi_result *self, int order, jacobi_eigenpair *pairs, double scale);

#endif
