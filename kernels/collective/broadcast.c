#include <cube.h>

#include "kernels/collective/operations.h"

enum {
    /* What a start-up is taken to be worth, when the number of segments is left open: the
     * iPSC/860's 75 us at 0.4 us a byte, rounded. */
    STARTUP_BYTES = 200
};

static void by_csend(const gossip_round *round)
{
    long total = round->offsets[round->nodes];
    if (round->me != round->root) {
        crecv(round->type + round->root, round->all, total);
    } else if (round->nodes > 1) {
        csend(round->type + round->root, round->all, total, -1, 0);
    }
    gossip_arrived(round, 0, round->nodes);
}

static void plan_tree(const gossip_round *round)
{
    collective_tree(round, round->parameters[0], false);
    collective_report_all(round);
}

/* A pipeline of s segments that needs `filling` more steps takes (s + filling) times
 * (start-up + bytes / s). That is least where s squared is filling times bytes over start-up. */
static long segments_for(const gossip_round *round, long filling)
{
    double square = (double)filling * (double)round->offsets[round->nodes] / STARTUP_BYTES;
    long segments = 1;
    while (segments < GOSSIP_MAX_SEGMENTS && (double)(segments * (segments + 1)) < square) {
        segments++;
    }
    return round->parameters[0] ? round->parameters[0] : segments;
}

static void plan_chain(const gossip_round *round)
{
    long nodes = round->nodes;
    gossip_phase phase = {GOSSIP_RING, .segments = segments_for(round, nodes - 2)};
    gossip_stage stage = gossip_stage_create(round, &phase, 2, round->offsets[nodes]);
    long next = (round->me + 1) % nodes;
    if (round->me != round->root) {
        stage.swaps[0].in = gossip_half_of(round, (round->me + nodes - 1) % nodes, 0, nodes);
    }
    if (next != round->root) {
        stage.swaps[1].out = gossip_half_of(round, next, 0, nodes);
    }
    gossip_stages_write(round, &stage, 1, NULL);
    collective_report_all(round);
}

/* Johnsson and Ho's edge-disjoint spanning binomial trees, for nodes with one port.
 *
 * In step t everyone uses dimension t mod d. Segment i leaves the root in step i, across dimension
 * j. In the next d - 1 steps it doubles through the half of the cube that has bit j set, and then
 * it crosses j again to the other half. Gives the segment that `rank` sends, which may not exist.
 */
static long segment_sent(long rank, long step, long dimensions)
{
    long dimension = step % dimensions;
    if (rank >> dimension & 1) {
        return rank == 1L << dimension ? -1 : step - dimensions;
    }
    long age = dimensions - 1;
    while (age > 0 && !(rank >> (dimension + dimensions - age) % dimensions & 1)) {
        age--;
    }
    return step - age;
}

static gossip_half segment_half(const gossip_round *round, long node, long segment, long segments)
{
    int64_t total = round->offsets[round->nodes];
    if (segment < 0 || segment >= segments) {
        return (gossip_half){0};
    }
    long start = (long)(total * segment / segments);
    return (gossip_half){node, start, (long)(total * (segment + 1) / segments) - start};
}

static void plan_disjoint(const gossip_round *round)
{
    long dimensions = nodedim();
    long segments = segments_for(round, dimensions > 1 ? dimensions : 0);
    long rank = collective_rank(round);
    if (dimensions > 0) {
        gossip_stage stage =
            gossip_stage_create(round, &(gossip_phase){.method = GOSSIP_RING},
                                segments + dimensions, round->offsets[round->nodes] / segments);
        for (long step = 0; step < stage.count; step++) {
            long across = 1L << step % dimensions;
            long partner = round->me ^ across;
            stage.swaps[step].out =
                segment_half(round, partner, segment_sent(rank, step, dimensions), segments);
            stage.swaps[step].in = segment_half(
                round, partner, segment_sent(rank ^ across, step, dimensions), segments);
        }
        gossip_stages_write(round, &stage, 1, NULL);
    }
    collective_report_all(round);
}

/* In each group that has them, the member with the root's digit deals out the blocks. */
static gossip_stage scatter(const gossip_round *round, const gossip_phase *phase)
{
    long span = phase->stride;
    gossip_phase dealing = {GOSSIP_DIRECT, phase->size, span, .forced = phase->forced};
    gossip_stage stage = gossip_stage_create(round, &dealing, phase->size - 1,
                                             round->offsets[round->nodes] / (round->nodes / span));
    gossip_group group = gossip_group_create(round, &dealing);
    long dealer = round->root / span % phase->size;
    long below = round->me % span;
    for (long i = 0; below == round->root % span && i < stage.count; i++) {
        gossip_step step = gossip_group_step(&group, i + 1);
        long to = gossip_member(&group, step.to);
        if (group.digit == dealer) {
            stage.swaps[i].out = gossip_half_of(round, to, to - below, span);
        } else if (step.from == dealer) {
            stage.swaps[i].in =
                gossip_half_of(round, gossip_member(&group, dealer), round->me - below, span);
        }
    }
    gossip_group_destroy(&group);
    return stage;
}

static void scatter_then_gather(const gossip_round *round, const gossip_phase *phases)
{
    gossip_stages_backwards(round, phases, scatter);
    gossip_phases_gather(round, phases);
}

static const gossip_strategy STRATEGIES[] = {
    {"csend", "NX's own, to node -1", .run = by_csend},
    {"tree", "down a tree whose nodes grow k times at each level", gossip_follow,
     .prepare = plan_tree, .parameters = {{"k", 2, 2, COLLECTIVE_MAX_BRANCHES}}},
    {"chain", "segments follow each other through all the nodes", gossip_follow,
     .prepare = plan_chain, .parameters = {{"segments", 0, 0, GOSSIP_MAX_SEGMENTS}}},
    {"disjoint", "segments take turns on Johnsson and Ho's edge-disjoint trees", gossip_follow,
     gossip_whole_cube, .prepare = plan_disjoint,
     .parameters = {{"segments", 0, 0, GOSSIP_MAX_SEGMENTS}}},
    {"scatter_gather", "scatter the pieces, and gossip them, in groups of k", gossip_follow,
     .prepare = collective_plan_radix, .parameters = {{"k", 2, 2, GOSSIP_MAX_GROUP}}},
    {"scatter_ring", "scatter the pieces, and pass them round a ring", gossip_follow,
     .prepare = collective_plan_ring},
    {0},
};

const gossip_operation collective_broadcast = {"broadcast", STRATEGIES, scatter_then_gather, true};
