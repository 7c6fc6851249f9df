/* The inside of a plan, for the library and for the other collective operations. */
#ifndef GOSSIP_PLAN_H
#define GOSSIP_PLAN_H

#include "kernels/gossip/script.h"

/* For runs in which a node may finish before another has begun. */
#define GOSSIP_STEADY_TYPE (GOSSIP_FIRST_TYPE + 2 * GOSSIP_ROUND_TYPES)

typedef struct {
    const char *name;                  /* as a strategy's `operation` has it */
    const gossip_strategy *strategies; /* ends with {0} */
    /* Writes the script of phases that gossip_schedule has checked and filled in. */
    void (*schedule)(const gossip_round *round, const gossip_phase *phases);
    bool runs_ahead;
} gossip_operation;

extern const gossip_operation gossip_itself;

struct gossip {
    /* What a run reads comes first, to take few lines of the cache. */
    void (*run)(const gossip_round *round);
    bool is_steady; /* its runs have GOSSIP_STEADY_TYPE */
    uint32_t runs;  /* since the latest race */
    gossip_round round;
    gossip_script script;
    const gossip_operation *operation;
    const gossip_strategy *strategy;
    long *offsets;
    long *lengths;
    long largest;
    void *scratch;
    long scratch_bytes;

    bool automatic;
    bool has_costs;
    gossip_costs costs;
    double work_per_byte;
    gossip_work rehearsal;
    void *rehearsal_context;
    const gossip_strategy *winner; /* of the latest race, or null */
    long raced_total;
    long raced_largest;
    double raced_work_per_byte; /* the most of any node */
};

/* As gossip_create. */
gossip *gossip_plan_create(const gossip_operation *operation, const char *strategy, long root);

/* As gossip_strategy_at and gossip_strategy_named. The second also gives the parameters. */
const gossip_strategy *gossip_strategy_of(const gossip_operation *operation, int i);
const gossip_strategy *gossip_strategy_find(const gossip_operation *operation, const char *name,
                                            long parameters[GOSSIP_MAX_PARAMETERS]);

/* Tolerates null. */
static inline bool gossip_applies(const gossip_strategy *strategy, long nodes)
{
    return strategy && (!strategy->applies || strategy->applies(nodes));
}

/* What `auto` is to run on the plan's lengths, the same on every node. */
const gossip_strategy *gossip_race(gossip *self);

#endif
