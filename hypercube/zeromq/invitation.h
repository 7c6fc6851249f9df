/* How boards on other hosts reach the engine: tcp://, under CURVE, with keys made for one run.
 *
 * An invitation is a folder that only this user can read, made in the working directory, which the
 * hosts must share anyway. It holds the endpoint, the engine's public key and the one key pair that
 * the engine admits. No key is ever on a command line. The engine's secret key is never written,
 * so a folder that outlives its run, as after kill -9, opens nothing. */
#ifndef HC_INVITATION_H
#define HC_INVITATION_H

#include "hypercube/wire/zeromq.h"

/* hc_zeromq describes these. */
hc_invitation *hc_invitation_create(hc_wire *wire, const char *endpoint, hc_error *error);
const char *hc_invitation_folder(const hc_invitation *self);
void hc_invitation_withdraw(hc_invitation *self);
void hc_invitation_destroy(hc_invitation *self);
hc_wire *hc_invitation_accept(const char *folder, hc_error *error);

#endif
