/* Schedules of phases: who is in a node's group, and what the members send each other.
 *
 * A node's number has one digit for each phase, of base `size` and weight `stride`. Its group in a
 * phase is the nodes that differ from it in that digit alone. */
#ifndef GOSSIP_PHASES_H
#define GOSSIP_PHASES_H

#include "kernels/gossip/stage.h"

#define GOSSIP_MAX_GROUP 8192

/* One node's view of one phase. */
typedef struct {
    const gossip_phase *phase;
    long digit; /* the node's own */
    long base;  /* the member whose digit is 0 */
    long *ring; /* the digits in a ring's order, from the node's own; or null */
} gossip_group;

/* Digits of members. `out` and `in` say whose block is sent and received, when blocks are
 * gathered. */
typedef struct {
    long to;
    long from;
    long out;
    long in;
} gossip_step;

gossip_group gossip_group_create(const gossip_round *round, const gossip_phase *phase);
void gossip_group_destroy(gossip_group *self);

/* Steps count from 1 to the group's size less one. */
gossip_step gossip_group_step(const gossip_group *self, long step);

static inline long gossip_member(const gossip_group *self, long digit)
{
    return self->base + digit * self->phase->stride;
}

long gossip_phase_count(const gossip_phase *phases);

/* Writes direct phases whose sizes multiply to `nodes`, each as large as `most` allows, and
 * then {0}. Returns where that is. */
gossip_phase *gossip_phases_of(gossip_phase *phases, long nodes, long most);

/* Direct phases in groups of up to `most`. */
void gossip_schedule_radix(const gossip_round *round, long most);

/* One phase along each row, and then one along each column. */
void gossip_schedule_grid(const gossip_round *round, gossip_method method);

/* The `schedule` of a gossip. */
void gossip_phases_gather(const gossip_round *round, const gossip_phase *phases);

/* Writes a stage for each phase, from the last to the first. */
void gossip_stages_backwards(const gossip_round *round, const gossip_phase *phases,
                             gossip_stage (*stage_of)(const gossip_round *, const gossip_phase *));

#endif
