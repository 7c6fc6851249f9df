/* `nxlab gossip` and `nxlab collective`: every strategy on every case, a case being a node count
 * and a size. */
#ifndef LAB_GOSSIP_COMPARISON_H
#define LAB_GOSSIP_COMPARISON_H

#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/gossip/bound.h"

enum {
    LAB_GOSSIP_MAX_STRATEGIES = 256, /* with each value of their parameters */
    LAB_GOSSIP_MAX_FILES = 16,
    LAB_GOSSIP_MAX_SWEPT = 4,
    LAB_GOSSIP_MAX_NAME = 40
};

/* The parts of a time, along its critical path. */
enum {
    LAB_STARTUP,
    LAB_TRANSFER,
    LAB_BLOCKED,
    LAB_WORK,
    LAB_PARTS
};

typedef struct {
    lab_operation kind;
    const char *name;
    const char *title;
    const char *size; /* what --bytes is */
    const char *task; /* a sentence */
} lab_gossip_operation;

/* One --param. */
typedef struct {
    const char *name;
    lab_list values;
} lab_gossip_sweep;

typedef struct {
    const char *name; /* with any parameters that are set, as in "radix:k=8" */
    const char *summary;
    const char *parameters; /* NAME=USUAL LEAST MOST, after a tab, for each */
    const char *program;    /* the trial program, apps/gossip, linked with the strategy */
    const char *strict;     /* for the user's, the same for its checked runs; else null */
    const char *schedule;   /* to follow in place of the named strategy, or null */
} lab_gossip_strategy;

typedef struct {
    double seconds; /* NAN if there is no result */
    double parts[LAB_PARTS];
    double ready_seconds;
    double planning_seconds;
    double channel_wait_seconds; /* the mean over the nodes */
    double messages;
    char chosen[LAB_GOSSIP_MAX_NAME + 1];
    const char *picture; /* its steps as SVG, or null */
    const char *trouble; /* why there is no result */
    bool failed;         /* rather than left out */
} lab_gossip_result;

typedef struct {
    int64_t bytes;
    lab_gossip_load load;       /* its lengths are NAN if nothing ran */
    lab_gossip_result *results; /* by strategy */
} lab_gossip_case;

typedef struct lab_gossip_comparison {
    lab_options options;
    const lab_gossip_operation *operation;
    lab_list nodes;
    lab_list bytes;
    const char *pieces;
    double work_per_byte;
    double flops_per_byte;
    const char *work_file;     /* that defines gossip_own_work, or null */
    double time_limit_seconds; /* 0 to work one out for each case */
    const char *trace;
    lab_gossip_sweep *sweeps;
    size_t sweep_count;

    const char *program; /* of the bundled strategies */
    lab_gossip_strategy *strategies;
    size_t strategy_count;
    size_t strategies_run;
    lab_gossip_case *cases; /* all sizes for the first node count, then for the next */
    size_t case_count;
    bool wants_pictures;
    bool failed;                         /* on any of them */
    struct lab_gossip_comparison *draws; /* the same on each machine of --uncertainty, from [0] */
} lab_gossip_comparison;

/* Fills in the strategies: the bundled ones that `names` lists, or all if it is null, and those of
 * the `files`, which end with null. Refuses a name, a file or a parameter that will not do. */
void lab_gossip_find_strategies(lab_gossip_comparison *self, const char *names,
                                const char *const *files);

/* Adds one more file's. There is room in the cases for one after the first run. */
void lab_gossip_add_file(lab_gossip_comparison *self, const char *file);

/* Refuses a name for the strategy in `file` that another has. */
void lab_gossip_refuse_taken(const lab_gossip_comparison *self, const char *file, const char *name);

/* Makes the cases if need be, and runs the strategies that have not been run. */
void lab_gossip_run(lab_gossip_comparison *self);
void lab_gossip_run_draws(lab_gossip_comparison *self);

/* Runs them again, each with a trace. */
void lab_gossip_trace(const lab_gossip_comparison *self);

/* Refuses a file that the search may not write. Gives the name of the strategy that it will hold.
 */
const char *lab_gossip_check_search(const lab_gossip_comparison *self, const char *file);

/* After a run: writes the best schedule for each case into `file`. */
void lab_gossip_search(const lab_gossip_comparison *self, const char *file, const char *name);

/* Prints the tables, and writes the page if one is wanted. `found` is the search's file, or null.
 */
void lab_gossip_show(const lab_gossip_comparison *self, const char *found);

#endif
