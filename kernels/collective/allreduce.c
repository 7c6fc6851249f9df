/* Global sums of doubles. Every node gets the same bits, since each sum is either made on one node
 * or made of the same two terms on all. */
#include <cube.h>

#include "kernels/collective/operations.h"

static void by_gdsum(const gossip_round *round)
{
    long total = round->offsets[round->nodes];
    gdsum((void *)round->all, total / (long)sizeof(double), gossip_scratch(round, total));
    gossip_arrived(round, 0, round->nodes);
}

static void plan_doubling(const gossip_round *round)
{
    gossip_stage stages[GOSSIP_MAX_PHASES];
    long count = 0;
    for (; 1L << count < round->nodes; count++) {
        gossip_half whole = gossip_half_of(round, round->me ^ 1L << count, 0, round->nodes);
        stages[count] = gossip_stage_create(round, &(gossip_phase){0}, 1, whole.bytes);
        stages[count].adds = true;
        *stages[count].swaps = (gossip_swap){whole, .in = whole};
    }
    gossip_stages_write(round, stages, count, NULL);
    collective_report_all(round);
}

static void plan_tree(const gossip_round *round)
{
    collective_tree(round, round->parameters[0], true);
    collective_tree(round, round->parameters[0], false);
    collective_report_all(round);
}

/* A gossip's phase backwards: each member ends with the group's sums of its own block. In a ring a
 * block starts one node after its owner, and collects terms all the way round. */
static gossip_stage reduce(const gossip_round *round, const gossip_phase *phase)
{
    long span = phase->stride;
    gossip_stage stage = gossip_stage_create(round, phase, phase->size - 1,
                                             round->offsets[round->nodes] / (round->nodes / span));
    gossip_group group = gossip_group_create(round, phase);
    long first = round->me - round->me % (span * phase->size);
    stage.adds = true;
    for (long i = 0; i < stage.count; i++) {
        gossip_step step = gossip_group_step(&group, i + 1);
        long out = group.ring ? step.in : step.to;
        long in =
            group.ring && i + 1 < stage.count ? gossip_group_step(&group, i + 2).in : group.digit;
        stage.swaps[i].out =
            gossip_half_of(round, gossip_member(&group, step.to), first + out * span, span);
        stage.swaps[i].in =
            gossip_half_of(round, gossip_member(&group, step.from), first + in * span, span);
    }
    gossip_group_destroy(&group);
    return stage;
}

static void reduce_then_gather(const gossip_round *round, const gossip_phase *phases)
{
    gossip_stages_backwards(round, phases, reduce);
    gossip_phases_gather(round, phases);
}

static const gossip_strategy STRATEGIES[] = {
    {"gdsum", "NX's own call, a stand-in for Intel's unknown algorithm", .run = by_gdsum},
    {"doubling", "swap and add the whole vector across each dimension in turn", gossip_follow,
     gossip_whole_cube, .prepare = plan_doubling},
    {"tree", "sum up a tree whose nodes grow k times at each level, and broadcast", gossip_follow,
     .prepare = plan_tree, .parameters = {{"k", 2, 2, COLLECTIVE_MAX_BRANCHES}}},
    {"halving", "sum ever smaller parts in groups of k, and gossip the sums", gossip_follow,
     .prepare = collective_plan_radix, .parameters = {{"k", 2, 2, GOSSIP_MAX_GROUP}}},
    {"ring", "sum each piece round a ring, and pass the sums round", gossip_follow,
     .prepare = collective_plan_ring},
    {0},
};

const gossip_operation collective_allreduce = {"allreduce", STRATEGIES, reduce_then_gather, false};
