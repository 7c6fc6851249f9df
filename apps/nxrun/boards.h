/* Where each node runs, and the exchange of batches between its board and the engine. */
#ifndef NXRUN_BOARDS_H
#define NXRUN_BOARDS_H

#include "apps/nxrun/options.h"
#include "apps/nxrun/program.h"

typedef struct nxrun_boards nxrun_boards;

/* A process can have only one. `options` must outlive it. */
nxrun_boards *nxrun_boards_create(const nxrun_options *options);

/* Ends every board's process, and waits for it. `idle` says that no node is running. */
void nxrun_boards_destroy(nxrun_boards *self, bool idle);

/* Ends the nodes that a run has left unfinished, in order, each writing what its files still
 * buffer. `in_haste` gives up after a moment. */
void nxrun_boards_flush_files(nxrun_boards *self, hc_engine *engine, bool in_haste);

/* Chooses a board for the program that an HC_START is about to start. */
void nxrun_boards_place(nxrun_boards *self, const hc_record *start, const nxrun_program *program);

/* The program at `address` has ended. */
void nxrun_boards_vacate(nxrun_boards *self, int32_t address);

void nxrun_boards_reply(nxrun_boards *self, const hc_record *reply, const void *payload);

/* Sends the replies, and submits the requests that come back. It waits for some, but no longer
 * than a moment or until a signal is caught. False if a board is lost. */
bool nxrun_boards_exchange(nxrun_boards *self, hc_engine *engine, hc_error *error);

#endif
