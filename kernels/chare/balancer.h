/* How seeds are spread over the cube. A balancer is one of these, named in options.c's table.
 *
 * On one node no balancer runs. An idle cube must fall silent: a balancer may not answer every
 * note with another. */
#ifndef CHARE_BALANCER_H
#define CHARE_BALANCER_H

#include <stdbool.h>

#include "kernels/chare/envelope.h"

enum {
    CHARE_MAX_NEIGHBOURS = 13
};

/* All but `name`, `start` and `place` may be null. */
typedef struct {
    const char *name;
    void (*start)(void);
    void (*stop)(void);

    /* Keeps or moves a seed. It has just arrived, unless its `hops` is 0. */
    void (*place)(chare_envelope *seed);

    /* Whether an envelope is on its way that the node should wait for, though it has work. */
    bool (*expects)(void);

    /* Before each entry, and before the node blocks for want of one. */
    void (*turn)(bool idle);

    /* The seed is about to start here. */
    void (*sprout)(const chare_envelope *seed);

    /* Every seed and call carries a note from `stamp` to the receiver's `hear`. */
    int (*stamp)(int node);
    void (*hear)(const chare_envelope *envelope);
} chare_balancer;

extern const chare_balancer chare_balancer_steal;
extern const chare_balancer chare_balancer_neighbourhood;
extern const chare_balancer chare_balancer_random;
extern const chare_balancer chare_balancer_acwn;

/* Makes `balancer` the one whose notes chare_balancer_send carries, and starts it. */
void chare_balancer_start(const chare_balancer *balancer);

/* Takes a seed or a call, and sends it with a note. */
void chare_balancer_send(chare_envelope *envelope, int node);

/* Sends a note alone. */
void chare_balancer_tell(int node, int note);

/* Any node, this one too. Each node has its own sequence, the same in every run. */
int chare_balancer_random_node(void);

/* The nodes one channel away; on a cube, lowest dimension first. Returns their count. */
int chare_balancer_neighbours(int nodes[CHARE_MAX_NEIGHBOURS]);

#endif
