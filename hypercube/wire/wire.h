/* One end of the connection that carries batches between the engine and a board in another
 * process: ZeroMQ, or on one computer a backplane. */
#ifndef HC_WIRE_H
#define HC_WIRE_H

#include "hypercube/support/error.h"
#include "hypercube/wire/backplane.h"

/* Boards and nxrun must agree on it. It rises with any change to records or the set-up. */
#define HC_PROTOCOL 6

typedef struct hc_wire hc_wire;

/* Either end of a backplane, which the wire then owns. Null for null. */
hc_wire *hc_wire_over(hc_backplane *backplane);

/* The engine's ZeroMQ end for boards in other processes, which only this user can reach.
 * It is an abstract ipc:// socket, so that no file outlives the run. */
hc_wire *hc_wire_listen(hc_error *error);

/* Where to connect to a listening end. */
const char *hc_wire_endpoint(const hc_wire *self);

/* The end of board number `board`. */
hc_wire *hc_wire_create_board(uint32_t board);
bool hc_wire_connect(hc_wire *self, const char *endpoint, hc_error *error);

/* CZMQ's socket, for setting options. */
struct _zsock_t *hc_wire_socket(hc_wire *self);

void hc_wire_destroy(hc_wire *self);

/* Sends and empties the batch. Only a listening end minds `board`; false if it is gone. */
bool hc_wire_send(hc_wire *self, uint32_t board, hc_batch *batch);

/* Sends a batch that will get no answer, and frees it. */
void hc_wire_send_last(hc_wire *self, uint32_t board, hc_batch *batch);

/* Waits for a frame, which is valid until the next call. A listening end sets `*board`. */
hc_frame hc_wire_receive(hc_wire *self, uint32_t *board);

/* Waits until a frame can be received, `descriptor` can be read (unless it is -1, or this is a
 * backplane), a signal is caught, or `milliseconds` have passed. True if there is a frame. */
bool hc_wire_wait(hc_wire *self, int descriptor, long milliseconds);

bool hc_wire_has_frame(hc_wire *self);

/* Watches for a frame for a moment, without sleeping. Waking an idle core takes longer than most
 * answers do, so this shortens a round trip between processes severalfold. A backplane does so in
 * every wait, and not here. */
bool hc_wire_linger(hc_wire *self);

#endif
