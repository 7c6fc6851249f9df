/* Intel's vector routines beyond BLAS, under their Fortran names, charged as level 1.
 *
 * Each vector is followed by its increment; a negative one walks backwards, as in BLAS. */
#ifndef NX_BLAS_VECTOR_H
#define NX_BLAS_VECTOR_H

/* clang-format off */
#define NX_VECTOR_PAIR(real) \
    const real *x, const int *incx, const real *y, const int *incy, real *z, const int *incz

#define NX_VECTOR_ROUTINES(p, real) \
    void p##fill_(const int *n, const real *a, real *x, const int *incx); /* x = a */ \
    void p##neg_(const int *n, real *x, const int *incx);                 /* x = -x */ \
    void p##vadd_(const int *n, NX_VECTOR_PAIR(real));                    /* z = x + y */ \
    void p##vsub_(const int *n, NX_VECTOR_PAIR(real));                    /* z = x - y */ \
    void p##vmul_(const int *n, NX_VECTOR_PAIR(real));                    /* z = x y */ \
    void p##vdiv_(const int *n, NX_VECTOR_PAIR(real));                    /* z = x / y */ \
    void p##vmax_(const int *n, NX_VECTOR_PAIR(real));                    /* z = max(x, y) */ \
    void p##svtvp_(const int *n, const real *a, NX_VECTOR_PAIR(real));    /* z = a x + y */

NX_VECTOR_ROUTINES(s, float)
NX_VECTOR_ROUTINES(d, double)
/* clang-format on */

#endif
