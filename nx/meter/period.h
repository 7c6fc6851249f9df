/* What period compilers allowed and period programs rely on, where GCC has no option for it. */
#ifndef NX_METER_PERIOD_H
#define NX_METER_PERIOD_H

#include "nx/meter/gcc.h"

namespace nx
{

/* Makes a return from main that has no value a success. */
void succeed_at_end_of_main(function *body);

/* Makes success of `exit()`, and of an EXTERNAL EXIT that Fortran calls with no status. */
void give_exit_a_status(function *body);

/* Withdraws what GCC assumes of the program's own procedures: that a pure one changes nothing
 * (it pays the meter), and that Fortran keeps no argument's address (irecv does). */
void forget_promises(function *body);

/* Makes a function that was defined with <varargs.h> variadic. */
void allow_varargs(function *body);

/* Notes a macro such as `#define NAME(x) "x"`, which only a K&R preprocessor reads as it was meant.
 * nxcc then compiles the file again: see apps/nxcc/mend/c_macros.h. */
void note_traditional_macros();

/* A configure script learns how Fortran spells a routine's symbol from the first string in an
 * object that has its name. So the little that -g1 records spells it in the same way. */
void describe_routines_by_symbol();

} // namespace nx

#endif
