/* The code by which a regular loop describes its streams to nx_meter_sweep, in place of probes. It
 * does nothing on a machine with no cache. */
#ifndef NX_METER_SWEEPS_H
#define NX_METER_SWEEPS_H

#include "nx/meter/streams.h"

namespace nx
{

/* Whether loops are to be pipelined where they can be, as by -Mvect. */
extern bool vectorises;

/* An expression for whether the node has no cache. */
tree lacks_cache();

/* Sweeps before the loop starts. Returns the variable that will hold what each pass is to pay,
 * beyond the cost of `pass`. */
tree add_sweep(const inner_loop &cycle, const regular_loop &regular, const counts &pass);

/* An open-ended loop makes its first passes with probes. If it lasts, it turns them off, and goes
 * on in legs, each of which is swept and paid for when it is over. */
struct legs {
    tree tags;         /* the variable for the loop's probes */
    tree most_passes;  /* in a leg */
    basic_block start; /* of each leg; it leads to the loop's header */
    edge onward;       /* into the header, from within a leg */
};

/* The loop then takes in the block that counts its passes. */
legs add_legs(inner_loop &cycle, const regular_loop &regular, tree spent);

} // namespace nx

#endif
