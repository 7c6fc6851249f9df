/* A board hosts nodes, each on its own stack, and speaks for them to the engine.
 *
 * It answers each batch of replies with one batch of requests. It takes over the process's
 * handlers for crashes, so a process has at most one. */
#ifndef HC_BOARD_H
#define HC_BOARD_H

#include "hypercube/board/node.h"
#include "hypercube/wire/wire.h"

/* The board keeps `runtime` for the life of the process. */
void hc_board_init(const hc_runtime *runtime);

/* Drops the nodes from `first` to `last`, which another process now has. Between batches. */
void hc_board_forget(int32_t first, int32_t last);

/* For an engine in this process: runs the nodes that `replies` resume, until they block. Their
 * requests are valid until the next call. */
hc_frame hc_board_step(hc_frame replies);

/* The same for each batch from the engine at the other end of `wire`, until it says goodbye. */
void hc_board_serve(hc_wire *wire);

#endif
