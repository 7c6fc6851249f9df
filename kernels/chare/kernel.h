/* One node's scheduler. Read chare_kernel_serve first. */
#ifndef CHARE_KERNEL_H
#define CHARE_KERNEL_H

#include "kernels/chare/options.h"
#include "kernels/chare/table.h"

typedef enum {
    CHARE_OUTSIDE,
    CHARE_STARTING, /* node 0 runs the main chare's first entry, and holds back what it creates */
    CHARE_RUNNING,
    CHARE_STOPPING
} chare_phase;

/* The node's state. Reaching it through a call or a pointer would cost virtual time. */
extern struct chare_kernel {
    const chare_program *program;
    chare_options options;
    const chare_balancer *balancer;
    int node;
    int node_count;
    chare_phase phase;
    chare_queue held;  /* while starting; `source` is where each is to go */
    chare_queue calls; /* and pinned seeds. They run before other seeds, since they free memory. */
    chare_record *running;
    bool running_ends;
    bool stop_ordered;
    int status;
    long started_count;
    long moved_count;
} chare_kernel;

/* Sends on what was held back, or discards all work if `next` is CHARE_STOPPING. */
void chare_kernel_enter(chare_phase next);

/* Each takes the envelope. The first queues it here or sends it, and the second runs its entry. */
void chare_kernel_route(chare_envelope *envelope, int node);
void chare_kernel_run(chare_envelope *envelope);

/* Takes a stop. The first to reach node 0 gives the status, and the words if it has any. */
void chare_kernel_stop(chare_envelope *request, bool is_own);

/* Runs entries until the cube is quiescent. */
void chare_kernel_serve(void);

#endif
