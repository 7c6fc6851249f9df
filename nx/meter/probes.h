/* The code by which loads and stores reach the node's cache.
 *
 * A regular loop describes its streams to nx_meter_sweep before it starts. Any other access has a
 * probe, which looks at the first way of its set and calls the runtime only if its line is not
 * there. Both do nothing on a machine with no cache. */
#ifndef NX_METER_PROBES_H
#define NX_METER_PROBES_H

#include "nx/meter/streams.h"

namespace nx
{

/* Whether loops are to be pipelined where they can be, as by -Mvect. */
extern bool vectorises;

/* An expression for whether the node has no cache. */
tree lacks_cache();

/* Adds to the variable `spent` what the load or store `statement` costs beyond a hit. */
void add_probe(gimple *statement, tree spent);

/* Returns the variable that will hold what each pass is to pay, beyond the cost of `pass`. */
tree add_sweep(const inner_loop &cycle, const regular_loop &regular, const counts &pass);

} // namespace nx

#endif
