/* Routines of the C library that call the program back. No handler runs until they are done. */
#include <search.h>

#include "nx/core/handlers.h"
#include "nx/process/process.h"

typedef int comparison(const void *a, const void *b);

#define DEFINE_SEARCH(name, parameters, arguments)                                                 \
    NX_LIBC(void *, name, parameters)                                                              \
    {                                                                                              \
        nx_handlers_defer();                                                                       \
        void *found = name arguments;                                                              \
        nx_handlers_allow();                                                                       \
        return found;                                                                              \
    }
#define DEFINE_VISIT(name, parameters, arguments)                                                  \
    NX_LIBC(void, name, parameters)                                                                \
    {                                                                                              \
        nx_handlers_defer();                                                                       \
        name arguments;                                                                            \
        nx_handlers_allow();                                                                       \
    }

/* clang-format off */
#define ROUTINES(SEARCH, VISIT)                                                                    \
    VISIT(qsort, (void *items, size_t n, size_t bytes, comparison *f), (items, n, bytes, f))       \
    VISIT(qsort_r, (void *items, size_t n, size_t bytes, __compar_d_fn_t f, void *context),        \
          (items, n, bytes, f, context))                                                           \
    VISIT(twalk, (void *root, __action_fn_t f), (root, f))                                         \
    SEARCH(bsearch, (void *key, void *items, size_t n, size_t bytes, comparison *f),               \
           (key, items, n, bytes, f))                                                              \
    SEARCH(lfind, (void *key, void *items, size_t *n, size_t bytes, comparison *f),                \
           (key, items, n, bytes, f))                                                              \
    SEARCH(lsearch, (void *key, void *items, size_t *n, size_t bytes, comparison *f),              \
           (key, items, n, bytes, f))                                                              \
    SEARCH(tsearch, (void *key, void **root, comparison *f), (key, root, f))                       \
    SEARCH(tfind, (void *key, void **root, comparison *f), (key, root, f))                         \
    SEARCH(tdelete, (void *key, void **root, comparison *f), (key, root, f))
/* clang-format on */

ROUTINES(DEFINE_SEARCH, DEFINE_VISIT)
