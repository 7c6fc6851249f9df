/* What nxrun --check needs to know of message buffers, beyond what the probes tell it. */
#ifndef NX_METER_BUFFERS_H
#define NX_METER_BUFFERS_H

#include "nx/meter/gcc.h"

namespace nx
{

/* Has each NX call that names a local variable say if its length is more than the variable holds.
 * In a function that calls irecv or isend, also shows the checker the accesses that have no probe:
 * to a scalar that such a call names, and copies that GCC may make without the library.
 * Call it after the meter, which must not count any of this. */
void expose_buffers(function *body);

} // namespace nx

#endif
