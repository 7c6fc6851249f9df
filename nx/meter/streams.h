/* Innermost loops whose every address is known when they start, and which of them a vectoriser of
 * the time could pipeline.
 *
 * What is worked out here decides only what a loop costs. If a handler or an alias changes a value
 * that was taken to be fixed, the loop still does what it says. */
#ifndef NX_METER_STREAMS_H
#define NX_METER_STREAMS_H

#include "nx/meter/count.h"
#include "nx/meter/loops.h"

namespace nx
{

/* An hc_stream, as expressions that can be evaluated before the loop if it makes a pass. */
struct stream {
    tree address;
    tree step;
    bool writes;
    location_t where;
};

struct regular_loop {
    std::vector<stream> streams; /* none, if the loop is not regular */
    tree passes;                 /* a signed 64-bit expression; 0 or less for none */
    gimple *first_access;        /* that runs `passes` times */
    bool can_pipeline;           /* unless its arrays turn out to overlap */
};

/* Call this before the meter has added anything to the loop. */
regular_loop find_streams(const inner_loop &cycle);

/* How many steps a pipelined pass of these operations takes, or 0 if it has one that cannot be. */
int pipeline_steps(const counts &pass);

} // namespace nx

#endif
