#include "kernels/collective/operations.h"

long collective_rank(const gossip_round *round)
{
    return gossip_whole_cube(round->nodes)
               ? round->me ^ round->root
               : (round->me - round->root + round->nodes) % round->nodes;
}

long collective_node(const gossip_round *round, long rank)
{
    return gossip_whole_cube(round->nodes) ? rank ^ round->root
                                           : (rank + round->root) % round->nodes;
}

static void join(const gossip_round *round, gossip_half *half, long rank)
{
    *half = gossip_half_of(round, collective_node(round, rank), 0, round->nodes);
}

/* The largest subtree is served first, and heard last. */
void collective_tree(const gossip_round *round, long radix, bool upwards)
{
    long total = round->offsets[round->nodes];
    long rank = collective_rank(round);
    long most = GOSSIP_MAX_PHASES * (radix - 1);
    gossip_stage parent = gossip_stage_create(round, &(gossip_phase){0}, 1, total);
    gossip_stage children = gossip_stage_create(round, &(gossip_phase){0}, most, total);
    long count = 0;
    long span = 1;
    for (; span < round->nodes && rank % (span * radix) == 0; span *= radix) {
        for (long i = 1; i < radix && rank + i * span < round->nodes; i++, count++) {
            join(round, upwards ? &children.swaps[count].in : &children.swaps[most - 1 - count].out,
                 rank + i * span);
        }
    }
    if (rank > 0) {
        join(round, upwards ? &parent.swaps->out : &parent.swaps->in, rank - rank % (span * radix));
    }
    children.adds = upwards;
    gossip_stages_write(
        round, (gossip_stage[]){upwards ? children : parent, upwards ? parent : children}, 2, NULL);
}

void collective_plan_radix(const gossip_round *round)
{
    gossip_schedule_radix(round, round->parameters[0]);
}

void collective_plan_ring(const gossip_round *round)
{
    gossip_schedule(round, (gossip_phase[]){{GOSSIP_GRAY, .size = round->nodes}, {0}});
}
