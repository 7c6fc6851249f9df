/* NX calls take arrays of long, and period programs pass arrays of int too: both had 32 bits.
 * In 64-bit C, a call that is seen to pass ints goes to the library's nx_int_NAME instead. */
#ifndef NX_METER_WIDTHS_H
#define NX_METER_WIDTHS_H

#include "nx/meter/gcc.h"

namespace nx
{

void choose_widths(function *body);

/* A program's own NAME must win wherever it is defined. So a file that defines NAME also defines
 * nx_int_NAME, and one that calls nx_int_NAME still draws NAME out of an archive. */
void write_width_symbols(FILE *assembly);

} // namespace nx

#endif
