/* Where each node runs, and the exchange of batches between its board and the engine. */
#ifndef HC_LAYOUT_H
#define HC_LAYOUT_H

#include "hypercube/run/config.h"
#include "hypercube/run/executable.h"

typedef struct hc_layout hc_layout;

/* A process can have only one. `config` must outlive it. */
hc_layout *hc_layout_create(const hc_run_config *config);

/* Ends every board's process, and waits for it. `idle` says that no node is running. */
void hc_layout_destroy(hc_layout *self, bool idle);

/* Ends the nodes that a run has left unfinished, in order, each writing what its files still
 * buffer. `in_haste` gives up after a moment. */
void hc_layout_flush_files(hc_layout *self, hc_engine *engine, bool in_haste);

/* Chooses a board for the program that an HC_START is about to start. Returns how many
 * boards the cube is split among, for that program. */
int32_t hc_layout_place(hc_layout *self, const hc_record *start, const hc_executable *program);

/* The program at `address` has ended. */
void hc_layout_vacate(hc_layout *self, int32_t address);

void hc_layout_reply(hc_layout *self, const hc_record *reply, const void *payload);

/* Sends the replies, and submits the requests that come back. It waits for some, but no longer
 * than a moment or until a signal is caught. False if a board is lost. */
bool hc_layout_exchange(hc_layout *self, hc_engine *engine, hc_error *error);

#endif
