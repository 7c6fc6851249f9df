/* The words that the rows of routines.h and families.h are written in. Whoever includes this
 * defines ADDRESS(i) as argument i. */
#ifndef NX_BLAS_FORMULAS_H
#define NX_BLAS_FORMULAS_H

#include <math.h>

#include "nx/blas/cost.h"

enum {
    CBLAS_LEFT = 141
};

/* A negative size is the library's to refuse, and is free. */
#define INTEGER(i) (*(const int *)ADDRESS(i))
#define N(i) (INTEGER(i) > 0 ? (double)INTEGER(i) : 0.0)
#define IS(i, letter) ((*(const char *)ADDRESS(i) & ~0x20) == (letter))
#define WORK(i) (INTEGER(i) != -1)
#define STEPS(i, j) nx_blas_vector_class(INTEGER(i), INTEGER(j))
#define LEVEL(level) HC_BLAS_LEVEL##level
#define LAPACK HC_BLAS_LAPACK
#define LEFT(i) IS(i, 'L')
#define VECTORS(i) (!IS(i, 'N'))
#define FRESH(i) (!IS(i, 'F'))

/* How many eigenvalues a RANGE asks for. One that gives bounds on their values counts as all. */
#define WANTED(range, first, all) (IS(range, 'I') ? N((first) + 1) - N(first) + 1 : N(all))

static inline double square(double n)
{
    return n * n;
}

static inline double cube(double n)
{
    return n * n * n;
}

/* LU of an m by n matrix. Householder's QR takes twice as many. */
static inline double elimination(double m, double n)
{
    double shorter = fmin(m, n);
    return shorter * shorter * (fmax(m, n) - shorter / 3);
}

static inline double tridiagonal(double n, bool vectors)
{
    return 30 * n * n + (vectors ? 6 * cube(n) : 0);
}

static inline double symmetric(double n, bool vectors)
{
    return (vectors ? 8 : 4) * cube(n) / 3 + tridiagonal(n, vectors);
}

static inline double singular(double m, double n, bool vectors)
{
    double shorter = fmin(m, n);
    return vectors ? shorter * shorter * (14 * fmax(m, n) + 8 * shorter) : 4 * elimination(m, n);
}

/* An expert driver's condition estimate, solutions and refinement. */
static inline double expert(double solution, double sides)
{
    return solution * (5 + 11 * sides);
}

/* Forming an m by n matrix from k reflectors. */
static inline double generation(double m, double n, double k)
{
    return 4 * m * n * k - 2 * (m + n) * k * k + 4 * cube(k) / 3;
}

/* Applying k reflectors to an m by n matrix. */
static inline double reflection(bool left, double m, double n, double k)
{
    k = fmin(k, left ? m : n);
    return k * (4 * m * n - 2 * k * (left ? n : m));
}

/* Reducing a band to a tridiagonal matrix. */
static inline double band(double n, double width, bool vectors)
{
    return 6 * n * n * width + (vectors ? 3 * cube(n) : 0);
}

/* A tridiagonal matrix's eigenproblem, by divide and conquer. */
static inline double divided(double n, bool vectors)
{
    return tridiagonal(n, false) + (vectors ? 4 * cube(n) / 3 : 0);
}

/* Each eigenvalue takes a Sturm sequence for each bit, and each vector five inverse iterations. */
static inline double bisection(double n, double wanted, bool vectors)
{
    return n * wanted * (4 * 53 + (vectors ? 50 : 0));
}

/* Some eigenvalues of a full symmetric matrix. */
static inline double selected(double n, double wanted, bool vectors)
{
    return 4 * cube(n) / 3 + bisection(n, wanted, vectors) + (vectors ? 2 * n * n * wanted : 0);
}

#endif
