/* Period C declares a function as it likes: again with another type, or as extern and then static.
 *
 * GCC lets a later declaration replace only one of its built-in functions. So while the file is
 * parsed, declarations pose as built-in: those of NX and libc, and any that has no prototype. */
#ifndef NX_METER_DECLARATIONS_H
#define NX_METER_DECLARATIONS_H

#include "nx/meter/gcc.h"

namespace nx
{

void allow_redeclaration(tree declaration);

/* Lets a K&R definition that is about to be parsed disagree with a header's prototype. */
void allow_old_definition(tree function);

/* Squares a function that has just been parsed with earlier uses of its name, and lets the
 * declarations that it made implicitly be replaced. */
void accept_definition(tree function);

/* Ends the pose, which the optimiser would not survive. */
void end_redeclarations();

} // namespace nx

#endif
