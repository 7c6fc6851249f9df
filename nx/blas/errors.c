/* BLAS and LAPACK report a bad argument by calling XERBLA, which a program may replace.
 *
 * The nodes of a board share one copy of each library, which can be bound to only one XERBLA. It
 * finds this one first, and this one asks the running node. */
#include <dlfcn.h>

#include "nx/core/call.h"

typedef void error_handler(const char *routine, const int *argument, size_t routine_length);

error_handler xerbla_;

static error_handler *handler_at(void *symbol)
{
    error_handler *handler;
    *(void **)&handler = symbol;
    return handler == xerbla_ ? NULL : handler;
}

void xerbla_(const char *routine, const int *argument, size_t routine_length)
{
    error_handler *handler = handler_at(hc_copy_symbol(&hc_running->copy, "xerbla_"));
    if (!handler) {
        void *blas = dlopen("libblas.so.3", RTLD_NOW);
        handler = blas ? handler_at(dlsym(blas, "xerbla_")) : NULL;
    }
    if (!handler) {
        nx_refuse(EINVAL, "argument %d of %.*s is not valid", *argument, (int)routine_length,
                  routine);
        nx_fail();
    }
    handler(routine, argument, routine_length);
}
