#include "nx/blas/vector.h"

#include <stddef.h>

#include "nx/blas/cost.h"

/* The i860 has no divider: a quotient takes a reciprocal and several Newton steps. */
enum {
    DIVISION_FLOPS = 10
};

/* Where element i of n is. */
static ptrdiff_t at(int i, int n, int step)
{
    return (ptrdiff_t)(step < 0 ? i - (n - 1) : i) * step;
}

#define X x[at(i, *n, *incx)]
#define Y y[at(i, *n, *incy)]

#define SET_X(p, value)                                                                            \
    nx_blas_charge(nx_blas_vector_class(*incx, *incx), NX_IS_SINGLE_##p, *n);                      \
    for (int i = 0; i < *n; i++) {                                                                 \
        X = value;                                                                                 \
    }

#define SET_Z(p, flops, value)                                                                     \
    bool adjacent = nx_blas_vector_class(*incx, *incy) == HC_BLAS_LEVEL1;                          \
    nx_blas_charge(adjacent ? nx_blas_vector_class(*incz, *incz) : HC_BLAS_LEVEL1_STRIDED,         \
                   NX_IS_SINGLE_##p, (double)*n *(flops));                                         \
    for (int i = 0; i < *n; i++) {                                                                 \
        z[at(i, *n, *incz)] = value;                                                               \
    }

/* Two loads and a store bound the rate, so one operation on each element costs as much as axpy. */
/* clang-format off */
#define DEFINE(p, real) \
    void p##fill_(const int *n, const real *a, real *x, const int *incx) { SET_X(p, *a) } \
    void p##neg_(const int *n, real *x, const int *incx) { SET_X(p, -X) } \
    void p##vadd_(const int *n, NX_VECTOR_PAIR(real)) { SET_Z(p, 2, X + Y) } \
    void p##vsub_(const int *n, NX_VECTOR_PAIR(real)) { SET_Z(p, 2, X - Y) } \
    void p##vmul_(const int *n, NX_VECTOR_PAIR(real)) { SET_Z(p, 2, X * Y) } \
    void p##vdiv_(const int *n, NX_VECTOR_PAIR(real)) { SET_Z(p, DIVISION_FLOPS, X / Y) } \
    void p##vmax_(const int *n, NX_VECTOR_PAIR(real)) { SET_Z(p, 2, X > Y ? X : Y) } \
    void p##svtvp_(const int *n, const real *a, NX_VECTOR_PAIR(real)) { SET_Z(p, 2, *a * X + Y) }

DEFINE(s, float)
DEFINE(d, double)
/* clang-format on */
