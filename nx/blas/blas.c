/* Includes routines.h twice: to define the replacements, and then to list them. */
#include "nx/blas/blas.h"

#include <math.h>
#include <stddef.h>

#include "nx/blas/cost.h"

enum {
    CBLAS_LEFT = 141
};

typedef float _Complex single_complex;
typedef double _Complex double_complex;

static double cube(double n)
{
    return n * n * n;
}

/* LU of an m by n matrix. Householder's QR takes twice as many. */
static double elimination(double m, double n)
{
    double shorter = fmin(m, n);
    return shorter * shorter * (fmax(m, n) - shorter / 3);
}

static double tridiagonal(double n, bool vectors)
{
    return 30 * n * n + (vectors ? 6 * cube(n) : 0);
}

static double symmetric(double n, bool vectors)
{
    return (vectors ? 8 : 4) * cube(n) / 3 + tridiagonal(n, vectors);
}

static double singular(double m, double n, bool vectors)
{
    double shorter = fmin(m, n);
    return vectors ? shorter * shorter * (14 * fmax(m, n) + 8 * shorter) : 4 * elimination(m, n);
}

/* The words that rows are written in. A negative size is the library's to refuse, and is free. */
#define INTEGER(i) (*(const int *)argument##i)
#define N(i) (INTEGER(i) > 0 ? (double)INTEGER(i) : 0.0)
#define IS(i, letter) ((*(const char *)argument##i & ~0x20) == (letter))
#define WORK(i) (INTEGER(i) != -1)
#define STEPS(i, j) nx_blas_vector_class(INTEGER(i), INTEGER(j))
#define LEVEL(level) HC_BLAS_LEVEL##level
#define LAPACK HC_BLAS_LAPACK

/* A void function may not return an expression. */
#define RETURN_void
#define RETURN_int return
#define RETURN_size_t return
#define RETURN_float return
#define RETURN_double return
#define RETURN_single_complex return
#define RETURN_double_complex return

#define NX_ROUTINE(name, letter, result, parameters, arguments, class, flops)                      \
    static hc_function original_##name;                                                            \
    static result charged_##name parameters                                                        \
    {                                                                                              \
        nx_blas_charge(class, NX_IS_SINGLE_##letter, flops);                                       \
        RETURN_##result((result(*) parameters)original_##name) arguments;                          \
    }
#include "nx/blas/routines.h"
#undef NX_ROUTINE

const hc_import nx_blas_imports[] = {
#define NX_ROUTINE(name, ...) {#name, (hc_function)charged_##name, &original_##name},
#include "nx/blas/routines.h"
    {0},
};
