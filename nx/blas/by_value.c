/* Real level-1 BLAS and Intel's vector routines for C: no underscore, and numbers by value.
 *
 * Each goes through the Fortran routine, and so costs the same. nx/meter/kinds.cc lists them, and
 * fits the calls that have no prototype. */
#include <dlfcn.h>
#include <string.h>

#include "nx/blas/blas.h"
#include "nx/blas/vector.h"
#include "nx/core/call.h"

/* A program that calls only these has not been linked with BLAS. */
static hc_function charged(const char *name)
{
    const hc_import *row = nx_blas_imports;
    while (strcmp(row->name, name) != 0) {
        row++;
    }
    void *blas = *row->original ? NULL : dlopen("libblas.so.3", RTLD_NOW);
    if (blas) {
        *(void **)row->original = dlsym(blas, name);
    }
    if (!*row->original) {
        nx_refuse(ENOENT, "cannot load %s from libblas.so.3", name);
        nx_fail();
    }
    return row->replacement;
}

#define DEFINE(result, name, parameters)                                                           \
    result name parameters;                                                                        \
    result name parameters

#define BLAS(result, name, parameters, use, arguments)                                             \
    DEFINE(result, name, parameters)                                                               \
    {                                                                                              \
        static result (*routine)(ADDRESSES arguments);                                             \
        routine = routine ? routine : (result(*)(ADDRESSES arguments))charged(#name "_");          \
        use routine arguments;                                                                     \
    }

/* clang-format off */
#define EIGHTH(a, b, c, d, e, f, g, h, ...) h
#define ADDRESSES(...) EIGHTH(__VA_ARGS__, SEVEN, SIX, FIVE, FOUR, THREE, , , )
#define THREE void *, void *, void *
#define FOUR THREE, void *
#define FIVE FOUR, void *
#define SIX FIVE, void *
#define SEVEN SIX, void *

#define X(real) real *x, int incx
#define XY(real) X(real), real *y, int incy
#define ELEMENTWISE(name, real) \
    DEFINE(void, name, (int n, XY(real), real *z, int incz)) \
    { name##_(&n, x, &incx, y, &incy, z, &incz); }

#define ROUTINES(p, real) \
    BLAS(void, p##axpy, (int n, real a, XY(real)), , (&n, &a, x, &incx, y, &incy)) \
    BLAS(void, p##scal, (int n, real a, X(real)), , (&n, &a, x, &incx)) \
    BLAS(void, p##copy, (int n, XY(real)), , (&n, x, &incx, y, &incy)) \
    BLAS(void, p##swap, (int n, XY(real)), , (&n, x, &incx, y, &incy)) \
    BLAS(void, p##rot, (int n, XY(real), real c, real s), , (&n, x, &incx, y, &incy, &c, &s)) \
    BLAS(void, p##rotg, (real *a, real *b, real *c, real *s), , (a, b, c, s)) \
    BLAS(real, p##dot, (int n, XY(real)), return, (&n, x, &incx, y, &incy)) \
    BLAS(real, p##nrm2, (int n, X(real)), return, (&n, x, &incx)) \
    BLAS(real, p##asum, (int n, X(real)), return, (&n, x, &incx)) \
    BLAS(int, i##p##amax, (int n, X(real)), return -1 +, (&n, x, &incx)) \
    DEFINE(void, p##fill, (int n, real a, X(real))) { p##fill_(&n, &a, x, &incx); } \
    DEFINE(void, p##neg, (int n, X(real))) { p##neg_(&n, x, &incx); } \
    DEFINE(void, p##svtvp, (int n, real a, XY(real), real *z, int incz)) \
    { p##svtvp_(&n, &a, x, &incx, y, &incy, z, &incz); } \
    ELEMENTWISE(p##vadd, real) ELEMENTWISE(p##vsub, real) ELEMENTWISE(p##vmul, real) \
    ELEMENTWISE(p##vdiv, real) ELEMENTWISE(p##vmax, real)

ROUTINES(s, float)
ROUTINES(d, double)
/* clang-format on */
