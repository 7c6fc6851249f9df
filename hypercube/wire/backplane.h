/* Batches between processes of one computer, through shared memory.
 *
 * ZeroMQ passes each batch between processes through a thread at either end, so a round trip wakes
 * four threads. Here it wakes none while both ends have a core, and otherwise one each way.
 *
 * The engine's end has a slot for each board, and a board's end has its own as slot 0. Neither
 * waits to send, and neither trusts what the other has written. */
#ifndef HC_BACKPLANE_H
#define HC_BACKPLANE_H

#include "hypercube/wire/wire.h"

/* What a board needs to join: two descriptors, which close on exec. */
typedef struct {
    int common;
    int slot;
} hc_plug;

/* The engine's end. Null where the system will not share memory. */
hc_wire *hc_backplane_create(void);

/* Makes a slot. The caller closes `plug->slot` once the board has it. False with errno set. */
bool hc_backplane_add(hc_wire *wire, uint32_t board, hc_plug *plug);

/* A board's end. It closes both descriptors. Null with errno set. */
hc_wire *hc_backplane_join(hc_plug plug);

/* Whether some of what was sent to `board` has yet to find room. */
bool hc_backplane_is_blocked(const hc_wire *wire, uint32_t board);

#endif
