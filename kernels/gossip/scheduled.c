/* The strategies that are schedules. */
#include "kernels/gossip/phases.h"
#include "kernels/gossip/strategies.h"

/* A send keeps the processor for only part of a start-up, so k - 1 sends in a row can cost less
 * than the log2 k steps that they replace. */
void gossip_plan_radix(const gossip_round *round)
{
    gossip_schedule_radix(round, round->parameters[0]);
}

/* In a mesh, 2^i messages of an exchange across 2^i columns share one link. Here the messages that
 * share most are the shortest. */
void gossip_plan_farthest(const gossip_round *round)
{
    gossip_phase phases[GOSSIP_MAX_PHASES + 1];
    gossip_phases_of(phases, round->nodes, round->parameters[0]);
    long stride = round->nodes;
    for (gossip_phase *it = phases; it->size; it++) {
        it->stride = stride /= it->size;
    }
    gossip_schedule(round, phases);
}

/* One segment's start-up is hidden behind another's bytes. */
void gossip_plan_segmented(const gossip_round *round)
{
    gossip_schedule(round, (gossip_phase[]){
                               {GOSSIP_RING, round->nodes, .segments = round->parameters[0]}, {0}});
}

void gossip_plan_hybrid(const gossip_round *round)
{
    long groups = round->parameters[0];
    while (round->nodes % groups) {
        groups--;
    }
    gossip_phase phases[GOSSIP_MAX_PHASES + 1] = {0};
    *gossip_phases_of(phases, round->nodes / groups, 2) =
        (gossip_phase){GOSSIP_GRAY, .size = groups};
    gossip_schedule(round, phases);
}

void gossip_plan_grid(const gossip_round *round)
{
    gossip_schedule_grid(round, GOSSIP_RING);
}

void gossip_plan_snake(const gossip_round *round)
{
    gossip_schedule(round, (gossip_phase[]){{GOSSIP_SNAKE, .size = round->nodes}, {0}});
}
