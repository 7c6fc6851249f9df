/* What OpenMP would ask the host, answered for a node. Linked only into programs that ask. */
#include <cube.h>

#define ANSWER(type, name, value)                                                                  \
    __attribute__((weak)) type name(void);                                                         \
    __attribute__((weak, alias(#name))) type name##_(void);                                        \
    type name(void)                                                                                \
    {                                                                                              \
        return value;                                                                              \
    }

ANSWER(double, omp_get_wtime, dclock())
ANSWER(int, omp_get_num_procs, 1)
