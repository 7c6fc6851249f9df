/* One end of the connection that carries batches between the engine and a board in another
 * process: see backplane.h and zeromq.h. */
#ifndef HC_WIRE_H
#define HC_WIRE_H

#include "hypercube/wire/batch.h"

/* Boards and nxrun must agree on it. It rises with any change to records or the set-up. */
#define HC_PROTOCOL 7

typedef struct hc_wire hc_wire;

struct hc_wire {
    /* Sends and empties the batch. Only the engine's end minds `board`, and gets false if that is
     * known to be gone. It expects a batch in answer, unless this `is_last`. */
    bool (*send)(hc_wire *self, uint32_t board, hc_batch *batch, bool is_last);

    /* Waits for a frame, which is valid until the next. The engine's end sets `*board`. */
    hc_frame (*receive)(hc_wire *self, uint32_t *board);

    /* Waits until a frame can be received, a signal is caught, or `milliseconds` have passed. It
     * may also end when `descriptor`, unless that is -1, can be read. True if there is a frame. */
    bool (*wait)(hc_wire *self, int descriptor, long milliseconds);

    /* Watches for a frame for a moment, without sleeping. Waking an idle core takes longer than
     * most answers do. Null for a wire that does so in every wait. */
    bool (*linger)(hc_wire *self);

    void (*destroy)(hc_wire *self);

    const char *endpoint; /* where boards connect to it, or null */
};

#endif
