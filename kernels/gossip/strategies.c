#include "kernels/gossip/strategies.h"

#include <nx.h>

#include "kernels/gossip/phases.h"

bool gossip_whole_cube(long nodes)
{
    return (nodes & (nodes - 1)) == 0;
}

static bool has_enough_ids(long nodes)
{
    return nodes <= GOSSIP_POSTED_NODES;
}

/* Whether a script of that many steps is no longer, over all nodes, than the longest ring's. */
static bool is_short(long nodes, long steps)
{
    return steps <= (long)GOSSIP_POSTED_NODES * GOSSIP_POSTED_NODES / nodes;
}

static bool has_small_factors(long nodes)
{
    gossip_phase phases[GOSSIP_MAX_PHASES + 1];
    return nodes == 1 || is_short(nodes, gossip_phases_of(phases, nodes, 2)[-1].size);
}

static bool has_short_sides(long nodes)
{
    long rows;
    long columns;
    nx_app_rect(&rows, &columns);
    return is_short(nodes, rows + columns - 1);
}

bool gossip_pieces_pair_up(const gossip_round *round)
{
    return round->nodes <= GOSSIP_POSTED_NODES &&
           round->offsets[round->nodes] / round->nodes > round->pair_above;
}

static const gossip_strategy STRATEGIES[] = {
    {"gcolx", "NX's own call, a stand-in for Intel's unknown algorithm", .run = gossip_by_gcolx},
    {"exchange", "swap all that is held across each dimension in turn", gossip_by_exchange,
     gossip_whole_cube, .run_paired = gossip_by_paired_exchange},
    {"overlap", "exchange, working on one step's pieces during the next", gossip_by_overlap,
     gossip_whole_cube, .run_paired = gossip_by_paired_overlap},
    {"forced", "overlap with force types, after a ready message", gossip_by_forced,
     .applies = gossip_whole_cube},
    {"ring", "pass each piece round a Gray-code ring", gossip_by_ring,
     .run_paired = gossip_by_paired_ring},
    {"bidirectional", "pass each piece half way round the ring, both ways", gossip_by_bidirectional,
     .run_paired = gossip_by_paired_bidirectional},
    {"bruck", "send all that is held to the node 1, 2, 4... below", gossip_by_bruck,
     .run_paired = gossip_by_paired_bruck},
    {"direct", "send the own piece to every node, in XOR pairs", gossip_by_direct,
     .run_paired = gossip_by_paired_direct},
    {"naive", "send the own piece to every node, in node order", gossip_by_naive,
     .applies = has_enough_ids},
    {"tree", "gather at node 0, then broadcast", .run = gossip_by_tree},
    {"rotated", "an exchange for each dimension at once, for all-port nodes", gossip_by_rotated,
     .applies = gossip_whole_cube},
    {"pipelined", "overlap, but working on the own piece before the first step",
     gossip_by_pipelined, gossip_whole_cube, .run_paired = gossip_by_paired_pipelined},
    {"radix", "exchange in groups of k", gossip_follow, has_small_factors,
     .prepare = gossip_plan_radix, .parameters = {{"k", 4, 2, GOSSIP_MAX_GROUP}}},
    {"farthest", "exchange with the farthest nodes first, while messages are short", gossip_follow,
     has_small_factors, .prepare = gossip_plan_farthest,
     .parameters = {{"k", 2, 2, GOSSIP_MAX_GROUP}}},
    {"segmented", "a ring in node order, with each piece cut into segments", gossip_follow,
     has_enough_ids, .prepare = gossip_plan_segmented,
     .parameters = {{"segments", 2, 1, GOSSIP_MAX_SEGMENTS}}},
    {"hybrid", "exchange until few groups are left, which then form a ring", gossip_follow,
     has_small_factors, .prepare = gossip_plan_hybrid,
     .parameters = {{"groups", 4, 1, GOSSIP_MAX_GROUP}}},
    {"grid", "a ring along each row, and then one along each column", gossip_follow,
     has_short_sides, .prepare = gossip_plan_grid},
    {"snake", "a ring that winds through the rows", gossip_follow, has_enough_ids,
     .prepare = gossip_plan_snake},
    /* It never runs: a plan puts its choice in its place. */
    {"auto", .summary = "whichever of these is fastest in a race beforehand"},
    {0},
};

const gossip_operation gossip_itself = {.strategies = STRATEGIES, .schedule = gossip_phases_gather};
