/* What both solvers need to call the level-1 BLAS. */
#ifndef JACOBI_BLAS_H
#define JACOBI_BLAS_H

#include <math.h>

#include "kernels/program/blas.h"

static const int JACOBI_UNIT_STEP = 1;

static inline double jacobi_largest(int count, const double *values)
{
    return count == 0 ? 0 : fabs(values[idamax_(&count, values, &JACOBI_UNIT_STEP) - 1]);
}

/* A distance between columns of `height` elements. It is an odd multiple of 8, because a power of
 * two would put a whole row into one set of the cache. */
static inline int jacobi_stride(int height)
{
    return ((height + 7) / 8 | 1) * 8;
}

#endif
