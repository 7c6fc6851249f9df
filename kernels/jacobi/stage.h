/* One stage of the parallel solver: plan the rotations, gossip them, update, and shuffle.
 *
 * Columns are always rotated before rows, and rotations of different rows commute exactly. So the
 * order in which a strategy delivers its pieces changes no bit of the result. */
#ifndef JACOBI_STAGE_H
#define JACOBI_STAGE_H

#include "kernels/gossip/gossip.h"
#include "kernels/jacobi/columns.h"
#include "kernels/jacobi/jacobi.h"

typedef struct {
    jacobi_columns *columns;
    const jacobi_options *options;

    /* For each local pair. */
    jacobi_rotation *rotations;
    jacobi_pivot *pivots;
    bool *columns_rotated;
    bool all_columns_rotated;

    gossip *rotation_gossip;
    jacobi_rotation *gossiped;
    gossip *count_gossip; /* announces the lengths, when only performed rotations are sent */
    int32_t *counts;
    bool performed_only; /* the solver may set this between stages, for good */

    /* For each node. */
    int *ranks;
    long *bytes;
} jacobi_stage;

/* Returns false if there is no memory, or the strategy is not one for this cube. Either way,
 * jacobi_stage_release frees what there is. Sends no message. */
bool jacobi_stage_create(jacobi_stage *self, jacobi_columns *columns,
                         const jacobi_options *options);
void jacobi_stage_release(jacobi_stage *self);

/* Every node calls it once, before the first stage. */
void jacobi_stage_prepare(jacobi_stage *self);

/* Returns how many rotations this node performed. The last shuffle may still be under way. */
int jacobi_stage_run(jacobi_stage *self);

#endif
