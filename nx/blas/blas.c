/* Includes routines.h to define the replacements, and then to list them. */
#include "nx/blas/blas.h"

#include <stddef.h>

#include "nx/blas/formulas.h"
#include "nx/blas/stubs.h"
#include "nx/checker/transfers.h"

typedef float _Complex single_complex;
typedef double _Complex double_complex;

#define ADDRESS(i) argument##i

/* A void function may not return an expression. */
#define RETURN_void
#define RETURN_int return
#define RETURN_size_t return
#define RETURN_float return
#define RETURN_double return
#define RETURN_single_complex return
#define RETURN_double_complex return

#define NOTHING_void
#define NOTHING_int 0
#define NOTHING_size_t 0
#define NOTHING_float 0
#define NOTHING_double 0
#define NOTHING_single_complex 0
#define NOTHING_double_complex 0

void nx_blas_skip(void)
{
    nx_self()->skips_blas = true;
}

#define NX_ROUTINE(name, letter, result, parameters, arguments, class, flops)                      \
    static hc_function original_##name;                                                            \
    static result charged_##name parameters                                                        \
    {                                                                                              \
        nx_blas_charge(class, NX_IS_SINGLE_##letter, flops);                                       \
        if (nx_self()->skips_blas) {                                                               \
            return NOTHING_##result;                                                               \
        }                                                                                          \
        RETURN_##result((result(*) parameters)original_##name) arguments;                          \
    }
#include "nx/blas/routines.h"
#undef NX_ROUTINE

/* No array comes after the 13th argument. */
/* clang-format off */
#define POINTER(x) _Generic(x, void *: (x), float *: (x), double *: (x), default: NULL)
#define FIRST_13(a, b, c, d, e, f, g, h, i, j, k, l, m, ...)                                       \
    {POINTER(a), POINTER(b), POINTER(c), POINTER(d), POINTER(e), POINTER(f), POINTER(g),           \
     POINTER(h), POINTER(i), POINTER(j), POINTER(k), POINTER(l), POINTER(m)}
#define POINTERS(...) FIRST_13(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
/* clang-format on */

/* A routine that has work to do is taken to read what each argument points to. */
#define NX_ROUTINE(name, letter, result, parameters, arguments, class, flops)                      \
    static result checked_##name parameters                                                        \
    {                                                                                              \
        if (nx_checker_is_watching() && (flops) > 0) {                                             \
            const void *given[] = POINTERS arguments;                                              \
            nx_checker_read_each(__builtin_return_address(0), given,                               \
                                 sizeof given / sizeof *given);                                    \
        }                                                                                          \
        RETURN_##result charged_##name arguments;                                                  \
    }
#include "nx/blas/routines.h"
#undef NX_ROUTINE

const hc_import nx_blas_checked_imports[] = {
#define NX_ROUTINE(name, ...) {#name, (hc_function)checked_##name, &original_##name},
#include "nx/blas/routines.h"
#undef NX_ROUTINE
    {0},
};

const hc_import nx_blas_imports[] = {
#define NX_ROUTINE(name, ...) {#name, (hc_function)charged_##name, &original_##name},
#include "nx/blas/routines.h"
    {.replacement = (hc_function)nx_blas_stub_for},
};
