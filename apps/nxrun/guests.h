/* Boards on other hosts: inviting them, running the user's launchers, and noticing their loss.
 *
 * Each takes the next seat as it joins. Which host has which nodes never changes a result. */
#ifndef NXRUN_GUESTS_H
#define NXRUN_GUESTS_H

#include "apps/nxrun/options.h"
#include "hypercube/wire/invitation.h"

typedef struct nxrun_guests nxrun_guests;

/* Makes `options->boards` seats. Both arguments must outlive it. */
nxrun_guests *nxrun_guests_invite(const nxrun_options *options, hc_wire *wire, bool is_32_bit,
                                  hc_error *error);

/* Dismisses the boards, and ends launchers that are slow to follow. */
void nxrun_guests_destroy(nxrun_guests *self);

/* The seat of the board that has this number on the wire. -1 for one too many, which is sent away.
 */
int32_t nxrun_guests_seat(nxrun_guests *self, uint32_t number);

/* False if a board has gone or a launcher has failed. Cheap enough to call at every batch. */
bool nxrun_guests_check(nxrun_guests *self, hc_error *error);

#endif
