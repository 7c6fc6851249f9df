/* Routines of the C library that call the program back. No handler runs until they are done. */
#include <search.h>

#include "nx/core/callback.h"
#include "nx/core/handlers.h"
#include "nx/process/process.h"

/* None has more than five parameters, and each of those is a word. */
#define DEFINE(name)                                                                               \
    NX_LIBC(uintptr_t, name, (uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e))    \
    {                                                                                              \
        NX_NOTE_FRAME();                                                                           \
        nx_handlers_defer();                                                                       \
        uintptr_t result = NX_CALL_BACK(name, a, b, c, d, e);                                      \
        nx_handlers_allow();                                                                       \
        return result;                                                                             \
    }

DEFINE(qsort)
DEFINE(qsort_r)
DEFINE(twalk)
DEFINE(bsearch)
DEFINE(lfind)
DEFINE(lsearch)
DEFINE(tsearch)
DEFINE(tfind)
DEFINE(tdelete)
