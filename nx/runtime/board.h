/* The two ways to make a board of libnx.so. */
#ifndef NX_BOARD_H
#define NX_BOARD_H

#include "hypercube/wire/wire.h"

/* A board in the engine's process: see hc_board_step. */
void nx_board_open(void);
hc_frame nx_board_step(hc_frame replies);

/* After a fork, each process forgets the nodes that the other keeps. */
void nx_board_forget(int32_t first, int32_t last);

/* Call it first of all in a process that will serve. */
void nx_board_prepare(void);

/* Makes this process a board of the engine at the other end, until it is dismissed. It keeps
 * any nodes that it has. */
void nx_board_serve(hc_wire *wire);

#endif
