/* Warnings for C that takes `long` to have 4 bytes, as on the i860, in a build where it has 8. */
#ifndef NX_METER_LONGS_H
#define NX_METER_LONGS_H

#include "nx/meter/gcc.h"

namespace nx
{

/* Warns once in a file, since -m32 mends all of it. */
void warn_of_narrow_longs(function *body);

} // namespace nx

#endif
