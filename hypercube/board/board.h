/* A board hosts nodes, each on its own stack, and speaks for them to the engine.
 *
 * It answers each batch of replies with one batch of requests. It takes over the process's
 * handlers for crashes, so a process has at most one. */
#ifndef HC_BOARD_H
#define HC_BOARD_H

#include "hypercube/board/node.h"
#include "hypercube/wire/wire.h"

/* The board keeps both for the life of the process, or until it is given another wire. */
void hc_board_init(const hc_runtime *runtime, hc_wire *wire);

/* Drops the nodes from `first` to `last`, which another process now has. Between batches. */
void hc_board_forget(int32_t first, int32_t last);

/* Tells the engine that this board has connected. */
void hc_board_hello(void);

/* Waits for a batch, runs its nodes until they block, and answers. False after a goodbye. */
bool hc_board_step(void);

#endif
