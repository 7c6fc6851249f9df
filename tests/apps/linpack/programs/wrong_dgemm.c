/* Takes the place of BLAS's dgemm, and only sets the product's first element to WRONG. A program
 * that checks its answer must then fail. */
#include <math.h>

#ifndef WRONG
#define WRONG NAN
#endif

void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *,
            const double *, const int *, const double *, const int *, const double *, double *c);

void dgemm_(const char *transpose_a, const char *transpose_b, const int *m, const int *n,
            const int *k, const double *alpha, const double *a, const int *lda, const double *b,
            const int *ldb, const double *beta, double *c)
{
    (void)transpose_a, (void)transpose_b, (void)k, (void)alpha, (void)a, (void)lda, (void)b;
    (void)ldb, (void)beta;
    if (*m > 0 && *n > 0) {
        *c = WRONG;
    }
}
