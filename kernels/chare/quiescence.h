/* Finds the moment when no node has work and no envelope is on its way.
 *
 * Node 0 starts waves, which sum the nodes' traffic up a binomial tree. If the envelopes received
 * by one wave equal those sent by the next, nothing happened in between and nothing can again.
 * A node answers only when it is idle, so a busy cube sees few waves. */
#ifndef CHARE_QUIESCENCE_H
#define CHARE_QUIESCENCE_H

#include <stdbool.h>

#include "kernels/chare/envelope.h"

void chare_quiescence_start(void);

/* Takes an envelope of kind wave, echo or done. */
void chare_quiescence_hear(chare_envelope *envelope);

/* Call it whenever the node has nothing to do. If it is false, an envelope will come. */
bool chare_quiescence_reached(void);

#endif
