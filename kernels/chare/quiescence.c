#include "kernels/chare/quiescence.h"

#include <cube.h>
#include <string.h>

#include "kernels/chare/post.h"

static struct wave {
    bool open;
    bool done;
    int children;
    int echoes;
    chare_traffic below;     /* the sum of the echoes */
    int64_t received_before; /* on node 0, by the last wave */
} wave;

void chare_quiescence_start(void)
{
    /* The first wave needs no announcement. */
    wave = (struct wave){.open = true, .received_before = -1};
    for (long bit = 1; !(mynode() & bit) && mynode() + bit < numnodes(); bit *= 2) {
        wave.children++;
    }
}

void chare_quiescence_hear(chare_envelope *envelope)
{
    if (envelope->kind == CHARE_ECHO) {
        chare_traffic echo;
        memcpy(&echo, envelope->payload, sizeof echo);
        wave.below.sent += echo.sent;
        wave.below.received += echo.received;
        wave.echoes++;
    }
    wave.open |= envelope->kind == CHARE_WAVE;
    wave.done |= envelope->kind == CHARE_DONE;
    chare_envelope_free(envelope);
}

static void close_wave(void)
{
    chare_traffic sum = chare_post_traffic();
    sum.sent += wave.below.sent;
    sum.received += wave.below.received;
    wave.below = (chare_traffic){0};
    wave.echoes = 0;
    if (mynode() == 0) {
        wave.done = sum.sent == wave.received_before;
        wave.received_before = sum.received;
        chare_post_send(chare_envelope_new(wave.done ? CHARE_DONE : CHARE_WAVE, 0),
                        CHARE_EVERY_OTHER_NODE);
    } else {
        chare_envelope *echo = chare_envelope_new(CHARE_ECHO, sizeof sum);
        memcpy(echo->payload, &sum, sizeof sum);
        chare_post_send(echo, (int)(mynode() & (mynode() - 1)));
        wave.open = false;
    }
}

bool chare_quiescence_reached(void)
{
    if (numnodes() == 1) {
        return true;
    }
    if (wave.open && !wave.done && wave.echoes == wave.children) {
        close_wave();
    }
    return wave.done;
}
