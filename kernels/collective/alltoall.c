/* The complete exchange, in Bokhari's multiphase form.
 *
 * A block's place has a digit for each phase, as a node's number has. At first the digits name the
 * node that the block is for. A phase sends each member the blocks with its digit, and puts what
 * comes back in their places, so that digit then names where they are from. One phase sends every
 * block straight to its node. Each further one saves messages, and moves the blocks once more. */
#include "kernels/collective/operations.h"

/* Copies the blocks that have `digit` in a phase, to or from `packed`. */
static void move(const gossip_round *round, const gossip_phase *phase, long digit, long packed,
                 bool packing)
{
    int32_t run = (int32_t)round->offsets[phase->stride];
    int32_t step = run * (int32_t)phase->size;
    int32_t spread = run * (int32_t)digit;
    gossip_script_add(&round->plan->script,
                      (gossip_line){GOSSIP_COPY, packing ? (int32_t)packed : spread, run,
                                    packing ? spread : (int32_t)packed,
                                    .count = (int32_t)(round->nodes / phase->stride / phase->size),
                                    .at_step = packing ? run : step,
                                    .other_step = packing ? step : run});
}

/* Member i's message is the i-th from place `out`, and its answer the i-th from `in`. */
static void exchange(const gossip_round *round, const gossip_phase *phase, long out, long in)
{
    gossip_phase direct = *phase;
    direct.method = phase->method == GOSSIP_DIRECT ? GOSSIP_DIRECT : GOSSIP_SHIFT;
    long bytes = round->offsets[round->nodes] / phase->size;
    gossip_stage stage = gossip_stage_create(round, &direct, phase->size - 1, bytes);
    gossip_group group = gossip_group_create(round, &direct);
    bool packs = out < 0;
    for (long i = 0; i < stage.count; i++) {
        gossip_step step = gossip_group_step(&group, i + 1);
        stage.swaps[i].out =
            (gossip_half){gossip_member(&group, step.to), out + step.to * bytes, bytes};
        stage.swaps[i].in =
            (gossip_half){gossip_member(&group, step.from), in + step.from * bytes, bytes};
        if (packs) {
            move(round, phase, step.to, stage.swaps[i].out.at, true);
        }
    }
    gossip_stages_write(round, &stage, 1, NULL);
    for (long digit = 0; digit < phase->size; digit++) {
        if (packs != (digit == group.digit)) {
            move(round, phase, digit, (packs ? in : out) + digit * bytes, false);
        }
    }
    gossip_group_destroy(&group);
}

/* The heaviest digit goes first. Its blocks lie together, so they need no packing. */
static void multiphase(const gossip_round *round, const gossip_phase *phases)
{
    long total = round->offsets[round->nodes];
    long count = gossip_phase_count(phases);
    long room = count > 1 ? gossip_script_room(&round->plan->script, 2 * total) : 0;
    if (total > 0) {
        exchange(round, count ? &phases[--count] : &(gossip_phase){.size = 1, .stride = 1}, total,
                 0);
    }
    while (total > 0 && count > 0) {
        exchange(round, &phases[--count], room, room + total);
    }
    collective_report_all(round);
}

static void plan_direct(const gossip_round *round)
{
    gossip_schedule_radix(round, round->nodes);
}

static void plan_shift(const gossip_round *round)
{
    gossip_schedule(round, (gossip_phase[]){{GOSSIP_SHIFT, .size = round->nodes}, {0}});
}

static void plan_standard(const gossip_round *round)
{
    gossip_schedule_radix(round, 2);
}

static bool power_exceeds(long base, long exponent, long limit)
{
    long power = 1;
    for (; exponent > 0 && power <= limit; exponent--) {
        power *= base;
    }
    return power > limit;
}

/* The groups are as near to one size as the nodes divide. */
static void plan_multiphase(const gossip_round *round)
{
    gossip_phase phases[GOSSIP_MAX_PHASES + 1] = {0};
    long nodes = round->nodes;
    for (long i = 0, count = round->parameters[0]; i < count; nodes /= phases[i++].size) {
        phases[i].size = 1;
        for (long size = 2; !power_exceeds(size, count - i, nodes); size++) {
            phases[i].size = nodes % size ? phases[i].size : size;
        }
    }
    gossip_schedule(round, phases);
}

static void plan_grid(const gossip_round *round)
{
    gossip_schedule_grid(round, GOSSIP_DIRECT);
}

static const gossip_strategy STRATEGIES[] = {
    {"direct", "send each block straight to its node, in XOR pairs", gossip_follow,
     .prepare = plan_direct},
    {"shift", "the same, to the node 1, 2, 3... above", gossip_follow, .prepare = plan_shift},
    {"standard", "combine: swap half of all blocks across each dimension in turn", gossip_follow,
     .prepare = plan_standard},
    {"multiphase", "Bokhari's mix: direct sends within a group, in each of a few phases",
     gossip_follow, .prepare = plan_multiphase,
     .parameters = {{"phases", 2, 1, GOSSIP_MAX_PHASES}}},
    {"grid", "direct sends along each column, and then along each row", gossip_follow,
     .prepare = plan_grid},
    {0},
};

const gossip_operation collective_alltoall = {"alltoall", STRATEGIES, multiphase, false};
