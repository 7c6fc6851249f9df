/* Includes routines.h twice: to define the replacements, and then to list them. */
#include "nx/blas/blas.h"

#include <stddef.h>

#include "nx/blas/formulas.h"
#include "nx/blas/stubs.h"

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
    {.replacement = (hc_function)nx_blas_stub_for},
};
