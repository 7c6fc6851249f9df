/* The bindings for arrays that -r8 or -fdefault-integer-8 has widened. nx/meter/kinds.h sends
 * calls here, and nx/meter/signatures.cc lists them. */
#include <nx.h>

#include "nx/fortran/binding.h"

/* Whether `routine` is part of the program, and not of a library. */
int nx_is_own_routine(const void *routine);

int nx_is_own_routine(const void *routine)
{
    return (uintptr_t)routine - (uintptr_t)hc_running->copy.base < hc_running->copy.code_bytes;
}

float etime_(float *times);
float dtime_(float *times);

static float widened(float (*timer)(float *), double *times)
{
    float narrow[2];
    float total = timer(narrow);
    times[0] = narrow[0];
    times[1] = narrow[1];
    return total;
}

/* clang-format off */
NX_QUERY(float, nx_wide_etime, (double *times), widened(etime_, times))
NX_QUERY(float, nx_wide_dtime, (double *times), widened(dtime_, times))

#define REDUCTION(name, call) \
    NX_SUBROUTINE(nx_wide_##name, (void *x, integer n, void *work), call(x, *n, work))
REDUCTION(gssum, gdsum) REDUCTION(gsprod, gdprod) REDUCTION(gshigh, gdhigh) REDUCTION(gslow, gdlow)

/* C has no such calls where its long has 32 bits. */
#ifdef __LP64__
REDUCTION(gisum, gisum) REDUCTION(giprod, giprod) REDUCTION(gihigh, gihigh) REDUCTION(gilow, gilow)
REDUCTION(giand, giand) REDUCTION(gior, gior) REDUCTION(gixor, gixor)
REDUCTION(gland, gland) REDUCTION(glor, glor) REDUCTION(glxor, glxor)
NX_SUBROUTINE(nx_wide_gcolx, (void *x, long *xlens, void *y), gcolx(x, xlens, y))
NX_SUBROUTINE(nx_wide_gsendx, (integer type, void *x, integer len, long *nodes, integer n),
              gsendx(*type, x, *len, nodes, *n))
NX_SUBROUTINE(nx_wide_hwclock, (unsigned long *ticks), hwclock(ticks))

#define RECEIVE integer typesel, void *buf, integer len
#define RECEIVED *typesel, buf, *len
#define SELECT integer nodesel, integer ptypesel, long *info
#define SELECTED *nodesel, *ptypesel, info
NX_SUBROUTINE(nx_wide_crecvx, (RECEIVE, SELECT), crecvx(RECEIVED, SELECTED))
NX_FUNCTION(nx_wide_irecvx, (RECEIVE, SELECT), irecvx(RECEIVED, SELECTED))
NX_SUBROUTINE(nx_wide_cprobex, (integer typesel, SELECT), cprobex(*typesel, SELECTED))
NX_FUNCTION(nx_wide_iprobex, (integer typesel, SELECT), iprobex(*typesel, SELECTED))
#endif
    /* clang-format on */
