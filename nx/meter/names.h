/* Calls that reach a routine of another name, and how the program's own routine still wins. */
#ifndef NX_METER_NAMES_H
#define NX_METER_NAMES_H

#include "nx/meter/gcc.h"

namespace nx
{

/* NX calls take arrays of long, and period programs pass arrays of int too: both had 32 bits.
 * In 64-bit C, a call that is seen to pass ints goes to the library's nx_int_NAME instead. */
void choose_widths(function *body);

/* If calls to `routine` from other files go by another name, gives it that name too. */
void note_own_routine(tree routine);

void write_aliases(FILE *assembly);

} // namespace nx

#endif
