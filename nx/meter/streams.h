/* Innermost loops whose addresses all step evenly, and which of them a vectoriser of the time could
 * pipeline.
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
    gimple *statement;
    tree address;
    tree step;
    tree row_step;
    bool is_lone;
};

struct regular_loop {
    std::vector<stream> streams; /* none, if the loop is not regular */
    /* Signed 64-bit expressions; 0 or less for none. A loop with no `passes` is open-ended, as a
     * search is. One with `rows` is described together with the loop around it, and before that. */
    tree passes;
    tree rows;
    gimple *first_access; /* that runs `passes` times */
    bool can_pipeline;    /* unless its arrays turn out to overlap */
};

/* Call this before the meter has added anything to the loop. */
regular_loop find_streams(const inner_loop &cycle);

/* How many steps a pipelined pass of these operations takes, or 0 if it has one that cannot be. */
int pipeline_steps(const counts &pass);

} // namespace nx

#endif
