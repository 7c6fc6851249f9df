/* The code by which a load or a store reaches the node's cache, outside a sweep.
 *
 * A probe looks at the first ways of its set, and calls the runtime only if its line is not there.
 */
#ifndef NX_METER_PROBES_H
#define NX_METER_PROBES_H

#include "nx/meter/gcc.h"

namespace nx
{

/* Adds to the variable `spent` what the load or store `statement` costs beyond a hit. It does
 * nothing while `tags` is null. */
void add_probe(gimple *statement, tree tags, tree spent);

} // namespace nx

#endif
