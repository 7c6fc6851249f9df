/* Innermost loops, and quicker copies of them.
 *
 * A check in a counted loop keeps the optimiser from vectorising it. So the meter makes a copy with
 * no check, to run whenever the whole loop fits in the budget. None of the checks that the copy
 * leaves out could have fired, so which of the two runs never shows. */
#ifndef NX_METER_LOOPS_H
#define NX_METER_LOOPS_H

#include "nx/meter/gcc.h"

namespace nx
{

struct inner_loop {
    std::vector<basic_block> blocks; /* the header first, and each after those that dominate it */
    std::set<basic_block> every_pass;
    std::vector<edge> exits;
    /* Through any block: an unsigned 64-bit expression, or null if the loop is not counted. */
    tree most_passes;
    basic_block tick; /* in which that falls by exactly 1; or null */
    /* The loop that runs this one in each pass, and no other loop or call; or null. */
    std::shared_ptr<inner_loop> around;
};

/* The innermost loops of the current function that make no call which needs the clock. */
std::vector<inner_loop> find_inner_loops();

edge entry_of(const inner_loop &cycle);
edge back_edge_of(const inner_loop &cycle);

struct comparison {
    tree_code code;
    tree left; /* null if there is no test */
    tree right;
};

/* What must hold for control not to leave by `exit`. */
comparison condition_to_stay(edge exit);

/* Makes a copy that nothing enters yet. Returns the copy of each edge that leaves a block. */
std::map<edge, edge> copy_loop(const inner_loop &original);

/* An empty block that leads to `target`, and that nothing enters yet. */
basic_block add_block_before(basic_block target);

/* These add to a block that ends in no test. */
void append_code(basic_block block, gimple_seq code, location_t where);
void assign_at_end(basic_block block, tree target, tree expression);

/* Ends `block`, which has one successor, with a test. When the expression `condition` holds,
 * control goes to `target` instead. */
void branch_if(basic_block block, tree condition, basic_block target, bool likely);

/* The same, when either way may be the usual one. */
void branch_evenly_if(basic_block block, tree condition, basic_block target);

} // namespace nx

#endif
