/* The BLAS routines that inversion uses. */
#ifndef GAUSS_JORDAN_BLAS_H
#define GAUSS_JORDAN_BLAS_H

#include <stddef.h>

int idamax_(const int *n, const double *x, const int *incx);
double dnrm2_(const int *n, const double *x, const int *incx);
void dcopy_(const int *n, const double *x, const int *incx, double *y, const int *incy);
void dswap_(const int *n, double *x, const int *incx, double *y, const int *incy);
void dscal_(const int *n, const double *alpha, double *x, const int *incx);
void dger_(const int *m, const int *n, const double *alpha, const double *x, const int *incx,
           const double *y, const int *incy, double *a, const int *lda);
void dgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc, size_t transa_length,
            size_t transb_length);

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
