/* Innermost loops whose length is known when they start.
 *
 * A check in such a loop keeps the optimiser from vectorising it. So the meter makes a copy with
 * no check, to run whenever the whole loop fits in the budget. None of the checks that the copy
 * leaves out could have fired, so which of the two runs never shows. */
#ifndef NX_METER_LOOPS_H
#define NX_METER_LOOPS_H

#include "nx/meter/gcc.h"

namespace nx
{

struct counted_loop {
    std::vector<basic_block> blocks; /* the header first */
    tree most_passes;                /* through any block: an unsigned 64-bit expression */
};

/* The counted loops of the current function that make no call which needs the clock. */
std::vector<counted_loop> find_counted_loops();

/* Copies `original`, and enters the copy instead when the expression `condition` holds. */
void add_loop_copy(const counted_loop &original, tree condition);

/* Ends `block`, which has one successor, with a test. When the expression `condition` holds,
 * control goes to `target` instead. */
void branch_if(basic_block block, tree condition, basic_block target, bool likely);

} // namespace nx

#endif
