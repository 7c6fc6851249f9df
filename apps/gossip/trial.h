/* Runs of one strategy on known data. A node that finds a fault says so and exits with 1. */
#ifndef GOSSIP_TRIAL_H
#define GOSSIP_TRIAL_H

#include "apps/gossip/work.h"
#include "kernels/gossip/gossip.h"

typedef enum {
    GOSSIP_GOSSIP,
    GOSSIP_BROADCAST,
    GOSSIP_ALLTOALL,
    GOSSIP_ALLREDUCE
} gossip_task;

enum {
    GOSSIP_GUARD_BYTES = 64 /* checked after the data */
};

typedef struct {
    gossip *plan; /* whose lengths are set */
    gossip_task task;
    long root;
    char *all; /* with room for the data and the guard */
    gossip_load load;
    long turn;
    bool *reported;
} gossip_trial;

/* On the node's clock, less the time that reading it takes. */
typedef struct {
    double ready; /* when it could have begun */
    double began;
    double ended;
} gossip_times;

/* The callback of a timed run. Its context is the trial. */
void gossip_trial_work(void *context, long first, long count);

/* Both come after gossip_pieces_start. */

/* Times one run that begins at `start_seconds` on the clock, or at once if that has passed. */
gossip_times gossip_trial_time(gossip_trial *self, double start_seconds);

/* Makes runs back to back, out of step, and checks what each tells the callback. */
void gossip_trial_check(gossip_trial *self, long turns);

/* Prints "node N" and the rest, and exits. */
__attribute__((format(printf, 1, 2))) _Noreturn void gossip_trial_fail(const char *format, ...);

/* Unless this is set, a timed run checks the bytes that it has gathered. */
extern bool gossip_trial_is_unchecked;

/* If it is set, it is called as soon as each checked run returns. */
extern void (*gossip_trial_inspect)(void);

#endif
