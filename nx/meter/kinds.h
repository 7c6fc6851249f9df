/* Makes a Fortran call mean the same under -r8, -fdefault-integer-8, -ff2c, -fno-underscoring and
 * their like, and when a function such as DCLOCK has the wrong type. C's calls to BLAS by value
 * are fitted in the same way, since they often have no prototype.
 *
 * Another file may have its own routine of that name, built with the same options. So a call that
 * does not fit the library's routine becomes
 *
 *     if (nx_is_own_routine(name)) the call as written; else one that fits;
 *
 * One that cannot be made to fit is listed in the section .nx_misfits, as two strings: the symbol
 * and the reason. nxcc refuses the program if the symbol turns out to be a library's. */
#ifndef NX_METER_KINDS_H
#define NX_METER_KINDS_H

#include "nx/meter/gcc.h"

namespace nx
{

/* What this adds is not the program's work, so the function must be metered already. */
void fit_fortran_calls(function *body);

void write_misfits(FILE *assembly);

} // namespace nx

#endif
