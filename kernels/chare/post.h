/* Envelopes between nodes. They all have one NX type, so each pair's arrive in order. */
#ifndef CHARE_POST_H
#define CHARE_POST_H

#include <stdbool.h>

#include "kernels/chare/envelope.h"

enum {
    CHARE_TYPE_ENVELOPE = 999000000,
    CHARE_TYPE_READONLY,
    CHARE_EVERY_OTHER_NODE = -1
};

/* Envelopes that can give a node work. A broadcast counts once for each receiver. */
typedef struct {
    int64_t sent;
    int64_t received;
} chare_traffic;

/* Takes the envelope. Never waits for the receiver, which may be sending too. */
void chare_post_send(chare_envelope *envelope, int node);

/* The next envelope, which the caller owns. Null if none has come and `wait` is false. */
chare_envelope *chare_post_receive(bool wait);

/* Returns when everything sent has left. */
void chare_post_flush(void);

chare_traffic chare_post_traffic(void);

#endif
