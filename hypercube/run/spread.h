/* When the nodes in the engine's process would be quicker on several boards.
 *
 * That is when nodes in both halves of the cube are resumed together, compute for much longer than
 * a batch takes to cross between processes, and the computer has cores to spare. Only a run can
 * show this, so it is watched. No result depends on the answer. */
#ifndef HC_SPREAD_H
#define HC_SPREAD_H

#include "hypercube/engine/record.h"

/* All zero has seen nothing. Times are real nanoseconds. */
typedef struct {
    int32_t in_batch[2]; /* resumptions, for each half of the cube */
    int64_t began;       /* the batch, if it has some in both halves */
    int64_t since;       /* the rest is counted from then */
    int64_t batches;
    int64_t resumptions;
    int64_t overlap; /* the time of nodes that others in the other half could have run beside */
} hc_spread;

/* Takes each reply to the board. To load a program is not to compute. */
static inline void hc_spread_note(hc_spread *self, const hc_record *reply)
{
    if (reply->kind == HC_RESUME) {
        self->in_batch[2 * reply->node >= reply->peer]++;
    } else if (reply->kind == HC_START) {
        self->since = 0;
    }
}

/* The board is about to take a batch. */
void hc_spread_begin(hc_spread *self);

/* The board has answered a batch. Returns how many boards there should be from now on. */
int32_t hc_spread_judge(hc_spread *self);

#endif
