/* `nxlab gossip`: every strategy on every case, a case being a node count and a size. */
#ifndef LAB_GOSSIP_COMPARISON_H
#define LAB_GOSSIP_COMPARISON_H

#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/gossip/bound.h"

enum {
    LAB_GOSSIP_MAX_STRATEGIES = 32,
    LAB_GOSSIP_MAX_NAME = 40
};

typedef struct {
    const char *name;
    const char *summary;
    bool own; /* the user's */
} lab_gossip_strategy;

typedef struct {
    double seconds; /* NAN if there is no result */
    double ready_seconds;
    double channel_wait_seconds; /* the mean over the nodes */
    double messages;
    char chosen[LAB_GOSSIP_MAX_NAME + 1];
    const char *trouble; /* why there is no result */
    bool failed;         /* rather than left out */
} lab_gossip_result;

typedef struct {
    int64_t bytes;
    lab_gossip_load load; /* its lengths are NAN if nothing ran */
    lab_gossip_result results[LAB_GOSSIP_MAX_STRATEGIES];
} lab_gossip_case;

typedef struct lab_gossip_comparison {
    lab_options options;
    lab_list nodes;
    lab_list bytes;
    const char *pieces;
    double work_per_byte;
    double time_limit_seconds; /* 0 to work one out for each case */
    const char *trace;

    char *program;           /* the trial program, apps/gossip */
    const char *own_program; /* the same with the user's strategy, or null */
    lab_gossip_strategy strategies[LAB_GOSSIP_MAX_STRATEGIES];
    size_t strategy_count;
    lab_gossip_case *cases; /* all sizes for the first node count, then for the next */
    size_t case_count;
    bool failed;                         /* on any of them */
    struct lab_gossip_comparison *draws; /* the same on each machine of --uncertainty, from [0] */
} lab_gossip_comparison;

/* Fills in the strategies: those that `names` lists, or all if it is null, and the one in
 * `strategy_file`, which may be null. Refuses a name or a file that will not do. */
void lab_gossip_find_strategies(lab_gossip_comparison *self, const char *names,
                                const char *strategy_file);

/* Fills in the cases and the draws. */
void lab_gossip_run(lab_gossip_comparison *self);

/* Runs them again, each with a trace. */
void lab_gossip_trace(const lab_gossip_comparison *self);

/* Prints the tables, and writes the page if one is wanted. */
void lab_gossip_show(const lab_gossip_comparison *self);

#endif
