/* Batches between processes of one computer, through shared memory.
 *
 * ZeroMQ passes each batch between processes through a thread at either end, so a round trip wakes
 * four threads. Here it wakes none while both ends have a core, and otherwise one each way.
 *
 * The engine's end has a slot for each board, and a board's end has its own as slot 0. Neither
 * waits to send, and neither trusts what the other has written. */
#ifndef HC_BACKPLANE_H
#define HC_BACKPLANE_H

#include "hypercube/wire/batch.h"

typedef struct hc_backplane hc_backplane;

/* What a board needs to join: two descriptors, which close on exec. */
typedef struct {
    int common;
    int slot;
} hc_plug;

/* The engine's end. Null where the system will not share memory. */
hc_backplane *hc_backplane_create(void);
void hc_backplane_destroy(hc_backplane *self);

/* Makes a slot. The caller closes `plug->slot` once the board has it. False with errno set. */
bool hc_backplane_add(hc_backplane *self, uint32_t board, hc_plug *plug);

/* A board's end. It closes both descriptors. Null with errno set. */
hc_backplane *hc_backplane_join(hc_plug plug);

/* Sends and empties the batch. The engine's end expects one in answer, unless this `is_last`. */
void hc_backplane_send(hc_backplane *self, uint32_t board, hc_batch *batch, bool is_last);

/* Whether some of what was sent to `board` has yet to find room. */
bool hc_backplane_is_blocked(const hc_backplane *self, uint32_t board);

/* Waits until a frame can be received, a signal is caught, or `milliseconds` have passed. True if
 * there is a frame. */
bool hc_backplane_wait(hc_backplane *self, long milliseconds);

/* Waits for a frame, which is valid until the next. */
hc_frame hc_backplane_receive(hc_backplane *self, uint32_t *board);

#endif
