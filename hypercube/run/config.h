/* Everything that a run is given. Start one with hc_run_defaults. */
#ifndef HC_CONFIG_H
#define HC_CONFIG_H

#include <stdio.h>

#include "hypercube/board/setup.h"
#include "hypercube/profile/draw.h"
#include "hypercube/run/observer.h"

/* A program to start at time 0. */
typedef struct {
    int32_t address; /* HC_ANY for every node */
    bool placed;     /* otherwise a host program goes to the host */
    char *command;   /* its name and arguments, each ended by a zero byte */
    size_t command_bytes;
} hc_load;

typedef struct {
    hc_profile *profile;
    hc_engine_options engine; /* the run sets its observer */
    hc_board_setup setup;     /* the caller sets only the files, `checking` and the two sizes */
    hc_load *loads;
    size_t load_count;
    hc_time interval; /* of the result's intervals; 0 for none. Not with `observer.messages` */

    /* The layout. */
    int32_t boards;
    bool may_spread;      /* one board may become several, where that saves time */
    int32_t spread_after; /* unless 0, it becomes three after this many batches, which tests use */
    bool isolate;
    bool is_stack_fixed; /* otherwise 32-bit stacks shrink to fit the cube */
    const char *listen;  /* where boards on other hosts connect, or null */
    char *launchers;     /* shell commands, each ended by a zero byte */
    size_t launcher_bytes;
    int32_t debugged; /* the address that runs under gdb, or HC_NOBODY */

    /* The nodes' standard streams. */
    FILE *in;
    FILE *out;
    FILE *err;

    hc_run_observer observer;
    void (*notify)(void *context, const hc_notice *notice); /* or null */
    void *notify_context;
    bool quiet; /* no notices of isolation or polling */
} hc_run_config;

/* 8 nodes on one board, with the process's own streams. It has no machine or program yet. */
hc_run_config hc_run_defaults(void);

/* A bundled machine or a profile's file. `settings` is null, or KEY=VALUEs that end with null. */
bool hc_run_load_machine(hc_run_config *self, const char *machine, char *const *settings,
                         hc_error *error);

/* After the profile, and before any seed. */
void hc_run_use_draw(hc_run_config *self, hc_draw draw);

/* After the profile and the nodes: a seed as below, or for null only the jitter, and a fault
 * script unless `faults` is null. */
bool hc_run_disturb(hc_run_config *self, const uint64_t *seed, hc_time jitter, const char *faults,
                    hc_error *error);

/* After the profile. Disturbs the nodes' speeds, and delays messages by up to `jitter`: for -1, a
 * short message's start-up. */
void hc_run_use_seed(hc_run_config *self, uint64_t seed, hc_time jitter);

/* Adds a program, by its path or a bundled one's name, and then an argument for the latest. */
void hc_run_add_load(hc_run_config *self, int32_t address, bool placed, const char *program);
void hc_run_add_argument(hc_run_config *self, const char *word);

static inline void hc_run_notify(const hc_run_config *self, hc_notice notice)
{
    if (self->notify) {
        self->notify(self->notify_context, &notice);
    }
}

#endif
