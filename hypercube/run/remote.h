/* Boards on other hosts: inviting them, running the user's launchers, and noticing their loss.
 *
 * Each takes the next slot as it joins. Which host has which nodes never changes a result. */
#ifndef HC_REMOTE_H
#define HC_REMOTE_H

#include "hypercube/run/config.h"
#include "hypercube/wire/zeromq.h"

typedef struct hc_remote hc_remote;

/* The endpoint for HOST or HOST:PORT, which the caller frees. Null on failure. */
char *hc_remote_endpoint(const char *address, hc_error *error);

/* Makes `config->boards` slots. Both arguments must outlive it. */
hc_remote *hc_remote_invite(const hc_run_config *config, hc_wire *wire, bool is_32_bit,
                            hc_error *error);

/* Dismisses the boards, and ends launchers that are slow to follow. */
void hc_remote_destroy(hc_remote *self);

/* The slot of the board that has this number on the wire. -1 for one too many, which is sent away.
 */
int32_t hc_remote_slot(hc_remote *self, uint32_t number);

/* False if a board has gone or a launcher has failed. Cheap enough to call at every batch. */
bool hc_remote_check(hc_remote *self, hc_error *error);

#endif
