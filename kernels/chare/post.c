#include "kernels/chare/post.h"

#include <cube.h>

enum {
    /* Longer messages need the receiver's grant, so two nodes in csend could wait for each other.
     */
    SHORT_BYTES = 100,
    MAX_SENDS = 1024 /* leaves most of NX's message ids to the program */
};

static chare_traffic traffic;

/* Envelopes that isend still reads, oldest first, and their ids in a ring. */
static chare_queue leaving;
static long send_ids[MAX_SENDS];
static int oldest;

static void retire_oldest(void)
{
    chare_envelope_free(chare_queue_pop(&leaving));
    oldest = (oldest + 1) % MAX_SENDS;
}

static void wait_for_oldest(void)
{
    msgwait(send_ids[oldest]);
    retire_oldest();
}

void chare_post_send(chare_envelope *envelope, int node)
{
    long bytes = CHARE_HEADER_BYTES + envelope->payload_bytes;
    if (envelope->kind < CHARE_WAVE) {
        traffic.sent += node == CHARE_EVERY_OTHER_NODE ? numnodes() - 1 : 1;
    }
    if (bytes <= SHORT_BYTES) {
        csend(CHARE_TYPE_ENVELOPE, &envelope->kind, bytes, node, 0);
        chare_envelope_free(envelope);
        return;
    }
    if (leaving.count == MAX_SENDS) {
        wait_for_oldest();
    }
    send_ids[(oldest + leaving.count) % MAX_SENDS] =
        isend(CHARE_TYPE_ENVELOPE, &envelope->kind, bytes, node, 0);
    chare_queue_push(&leaving, envelope);
}

chare_envelope *chare_post_receive(bool wait)
{
    while (leaving.count > 0 && msgdone(send_ids[oldest])) {
        retire_oldest();
    }
    if (wait) {
        cprobe(CHARE_TYPE_ENVELOPE);
    } else if (!iprobe(CHARE_TYPE_ENVELOPE)) {
        return NULL;
    }
    long bytes = infocount();
    chare_envelope *envelope = chare_envelope_new(CHARE_CALL, (size_t)bytes - CHARE_HEADER_BYTES);
    crecv(CHARE_TYPE_ENVELOPE, &envelope->kind, bytes);
    envelope->source = (int32_t)infonode();
    if (envelope->kind < CHARE_WAVE) {
        traffic.received++;
    }
    return envelope;
}

void chare_post_flush(void)
{
    while (leaving.count > 0) {
        wait_for_oldest();
    }
}

chare_traffic chare_post_traffic(void)
{
    return traffic;
}
