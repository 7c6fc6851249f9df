/* Random placement: a new seed goes to any node, and stays there.
 *
 * Unchecked, quick nodes would bury a slow one in seeds, and memory would follow the size of the
 * tree. So a seed stays at home if the node drawn has yet to start WINDOW earlier ones from here.
 * Notes say how many it has started since it last said. */
#include <cube.h>

#include "kernels/chare/balancer.h"
#include "kernels/chare/seeds.h"

enum {
    WINDOW = 8
};

static struct account {
    uint8_t unstarted;  /* of this node's seeds there */
    uint8_t unreported; /* of its seeds that have started here */
} * accounts;

static size_t account_bytes(void)
{
    return (size_t)numnodes() * sizeof *accounts;
}

static void start(void)
{
    accounts = chare_grow(NULL, 0, account_bytes());
}

static void stop(void)
{
    chare_release(accounts, account_bytes());
}

static void place(chare_envelope *seed)
{
    if (seed->hops == 0) {
        int node = chare_balancer_random_node();
        if (node != mynode() && accounts[node].unstarted < WINDOW) {
            accounts[node].unstarted++;
            chare_balancer_send(seed, node);
            return;
        }
    }
    chare_seeds_add(seed);
}

static int stamp(int node)
{
    int started = accounts[node].unreported;
    accounts[node].unreported = 0;
    return started;
}

static void hear(const chare_envelope *envelope)
{
    accounts[envelope->source].unstarted -= (uint8_t)envelope->note;
}

static void sprout(const chare_envelope *seed)
{
    if (seed->hops > 0 && ++accounts[seed->source].unreported == WINDOW / 2) {
        chare_balancer_tell(seed->source, stamp(seed->source));
    }
}

const chare_balancer chare_balancer_random = {.name = "random",
                                              .start = start,
                                              .stop = stop,
                                              .place = place,
                                              .sprout = sprout,
                                              .stamp = stamp,
                                              .hear = hear};
