/* The price of one call to a numerical library. Inline, because programs make millions. */
#ifndef NX_BLAS_COST_H
#define NX_BLAS_COST_H

#include "nx/core/charge.h"

/* BLAS's letter for each type of element, and whether its precision is single. */
#define NX_IS_SINGLE_s true
#define NX_IS_SINGLE_d false
#define NX_IS_SINGLE_c true
#define NX_IS_SINGLE_z false

/* The host does in a few microseconds what took the i860 this long. */
#define NX_LONG_CALL (4 * HC_MILLISECOND)

static inline void nx_blas_charge(hc_blas_class class, bool single, double flops)
{
    const hc_machine *machine = nx_machine();
    double work = flops > 0 ? flops * (double)machine->blas_per_flop[class] : 0;
    if (single) {
        work /= machine->blas_single_speed;
    }
    nx_charge_work((double)machine->blas_startup[class] + work);
    if (work > (double)NX_LONG_CALL) {
        nx_announce_work(work);
    }
}

/* The class of a level-1 call on vectors with these increments. */
static inline hc_blas_class nx_blas_vector_class(int step, int other_step)
{
    bool adjacent = step >= -1 && step <= 1 && other_step >= -1 && other_step <= 1;
    return adjacent ? HC_BLAS_LEVEL1 : HC_BLAS_LEVEL1_STRIDED;
}

#endif
