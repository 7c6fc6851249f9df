/* The one product that inversion is made of. */
#ifndef GAUSS_JORDAN_BLAS_H
#define GAUSS_JORDAN_BLAS_H

#include "kernels/program/blas.h"

/* C += A B, where A is m by k and B is k by n, and no column is padded. */
static inline void gauss_jordan_add_product(int m, int n, int k, const double *a, const double *b,
                                            double *c)
{
    const double one = 1;
    const int adjacent = 1;
    if (k == 1) {
        dger_(&m, &n, &one, a, &adjacent, b, &adjacent, c, &m);
    } else {
        dgemm_("N", "N", &m, &n, &k, &one, a, &m, b, &k, &one, c, &m, 1, 1);
    }
}

#endif
