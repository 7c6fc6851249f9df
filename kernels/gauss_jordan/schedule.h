/* Which unit goes next, and to whom.
 *
 * An update needs its stage's panel, and its own column of tiles through the stage before. Nothing
 * else waits: the updates of a stage run side by side, and so do GAUSS_JORDAN_WINDOW stages. */
#ifndef GAUSS_JORDAN_SCHEDULE_H
#define GAUSS_JORDAN_SCHEDULE_H

#include "kernels/gauss_jordan/store.h"

typedef struct {
    gauss_jordan_store store;
    /* For each tile, the worker that updates it when it can. Another that stands in does not
     * become the owner, or the grid would scatter. Only a hint, so it is not saved, and a run can
     * resume on a cube of another size. */
    int32_t *owners;
} gauss_jordan_schedule;

/* False means no memory; destroy it even then. */
bool gauss_jordan_schedule_init(gauss_jordan_schedule *self, double *matrix, int order, int block,
                                int worker_count);
void gauss_jordan_schedule_destroy(gauss_jordan_schedule *self);

/* It points into `self`. */
adaptive_application gauss_jordan_application(gauss_jordan_schedule *self);

/* After a finished run: false if a column had no pivot. */
bool gauss_jordan_is_complete(const gauss_jordan_schedule *self);

#endif
