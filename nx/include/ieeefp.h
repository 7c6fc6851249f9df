/* System V's control of floating point, which the Paragon had, in terms of <fenv.h>. */
#ifndef NX_IEEEFP_H
#define NX_IEEEFP_H

#include <fenv.h>

typedef int fp_except;
typedef int fp_rnd;

#define FP_X_INV FE_INVALID
#define FP_X_OFL FE_OVERFLOW
#define FP_X_UFL FE_UNDERFLOW
#define FP_X_DZ FE_DIVBYZERO
#define FP_X_IMP FE_INEXACT

#define FP_RN FE_TONEAREST
#define FP_RM FE_DOWNWARD
#define FP_RP FE_UPWARD
#define FP_RZ FE_TOWARDZERO

#ifdef __cplusplus
extern "C" {
#endif

/* The mask is of the exceptions that trap, and the sticky flags are of those that have happened.
 * Each call that sets returns the earlier value. */
fp_except fpgetmask(void);
fp_except fpsetmask(fp_except mask);
fp_except fpgetsticky(void);
fp_except fpsetsticky(fp_except flags);
fp_rnd fpgetround(void);
fp_rnd fpsetround(fp_rnd mode);

#ifdef __cplusplus
}
#endif

#endif
