/* Wires over ZeroMQ, for boards on other hosts and wherever memory cannot be shared.
 *
 * They are in a library of their own, hypercube/zeromq/, which is loaded at need: ZeroMQ brings
 * some twenty others, and they would double the time and memory that a small run takes. */
#ifndef HC_ZEROMQ_H
#define HC_ZEROMQ_H

#include "hypercube/support/error.h"
#include "hypercube/wire/wire.h"

/* Invited boards number themselves at random, from here up. */
#define HC_FIRST_REMOTE ((uint32_t)1 << 31)

typedef struct hc_invitation hc_invitation;

/* Those that take an hc_error return null on failure. */
typedef struct {
    /* The engine's end, which only this user can reach. It is an abstract ipc:// socket, so that
     * no file outlives the run. */
    hc_wire *(*listen)(hc_error *error);
    hc_wire *(*join)(const char *endpoint, uint32_t board, hc_error *error);

    /* Has the engine's end also listen at a tcp:// endpoint. A process can have one invitation. */
    hc_invitation *(*invite)(hc_wire *wire, const char *endpoint, hc_error *error);
    const char *(*folder_of)(const hc_invitation *self); /* an absolute path */
    void (*withdraw)(hc_invitation *self);               /* boards that have joined stay */
    void (*destroy)(hc_invitation *self);                /* also withdraws it; tolerates null */

    /* Moves to the run's working directory, and gives a board's end. If the connection is refused
     * or lost, the process says so and ends, whatever it is doing. */
    hc_wire *(*accept)(const char *folder, hc_error *error);
} hc_zeromq;

extern const hc_zeromq hc_zeromq_calls; /* in that library */

/* Null if it cannot be loaded. */
const hc_zeromq *hc_zeromq_load(hc_error *error);

#endif
