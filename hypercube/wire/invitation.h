/* How boards on other hosts reach the engine: tcp://, under CURVE, with keys made for one run.
 *
 * An invitation is a folder that only this user can read, made in the working directory, which the
 * hosts must share anyway. It holds the endpoint, the engine's public key and the one key pair that
 * the engine admits. No key is ever on a command line. The engine's secret key is never written,
 * so a folder that outlives its run, as after kill -9, opens nothing. */
#ifndef HC_INVITATION_H
#define HC_INVITATION_H

#include "hypercube/wire/wire.h"

/* Invited boards number themselves at random, from here up. */
#define HC_FIRST_REMOTE ((uint32_t)1 << 31)

typedef struct hc_invitation hc_invitation;

/* The endpoint for HOST or HOST:PORT, which the caller frees. Null on failure. */
char *hc_invitation_endpoint(const char *address, hc_error *error);

/* Has a listening end also listen at `endpoint`. A process can have only one. */
hc_invitation *hc_invitation_create(hc_wire *wire, const char *endpoint, hc_error *error);

/* Also withdraws it. */
void hc_invitation_destroy(hc_invitation *self);

/* An absolute path. */
const char *hc_invitation_folder(const hc_invitation *self);

/* Removes the folder. Boards that have joined stay. */
void hc_invitation_withdraw(hc_invitation *self);

/* Moves to the run's working directory, and gives a board's end. If the connection is refused or
 * lost, the process says so and ends, whatever it is doing. */
hc_wire *hc_invitation_accept(const char *folder, hc_error *error);

#endif
