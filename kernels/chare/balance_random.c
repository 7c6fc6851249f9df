/* Random placement: a new seed goes to any node, and runs there.
 *
 * Unchecked, quick nodes would bury a slow one in seeds, and memory would follow the size of the
 * tree. So a seed stays at home if the node drawn has yet to start WINDOW earlier ones from here.
 * Notes say how many it has started since it last said. The seeds kept back then make up the room,
 * or a node that created thousands at once would have to run nearly all of them.
 *
 * That alone would let a node hold WINDOW seeds from every other, each with a line of ancestors
 * that it keeps alive. So a node that already has a CROWD waiting sends a new one home, where it
 * stays. */
#include <cube.h>

#include "kernels/chare/balancer.h"
#include "kernels/chare/seeds.h"

enum {
    WINDOW = 8,
    CROWD = 8
};

static struct account {
    uint8_t unstarted;  /* of this node's seeds there */
    uint8_t unreported; /* of its seeds that have started here */
} * accounts;

static int kept_back;

static size_t account_bytes(void)
{
    return (size_t)numnodes() * sizeof *accounts;
}

static void start(void)
{
    accounts = chare_grow(NULL, 0, account_bytes());
    kept_back = 0;
}

static void stop(void)
{
    chare_release(accounts, account_bytes());
}

static void send_seed(chare_envelope *seed, int node)
{
    accounts[node].unstarted++;
    chare_balancer_send(seed, node);
}

static int stamp(int node)
{
    int started = accounts[node].unreported;
    accounts[node].unreported = 0;
    return started;
}

static void sprout(const chare_envelope *seed)
{
    if (seed->hops > 0 && ++accounts[seed->source].unreported == WINDOW / 2) {
        chare_balancer_tell(seed->source, stamp(seed->source));
    }
}

static void place(chare_envelope *seed)
{
    if (seed->hops == 0) {
        int node = chare_balancer_random_node();
        if (accounts[node].unstarted == WINDOW) {
            kept_back++;
        } else if (node != mynode()) {
            send_seed(seed, node);
            return;
        }
    } else if (seed->hops == 1 && chare_seeds_count() >= CROWD &&
               accounts[seed->source].unstarted < WINDOW) {
        sprout(seed);
        send_seed(seed, seed->source);
        return;
    }
    chare_seeds_add(seed);
}

static void hear(const chare_envelope *envelope)
{
    int node = envelope->source;
    accounts[node].unstarted -= (uint8_t)envelope->note;
    kept_back = kept_back < chare_seeds_count() ? kept_back : chare_seeds_count();
    for (int room = envelope->note; room > 0 && kept_back > 0; room--, kept_back--) {
        chare_envelope *seed = chare_seeds_take_shallowest();
        sprout(seed); /* if it came from elsewhere, it no longer waits here */
        send_seed(seed, node);
    }
}

const chare_balancer chare_balancer_random = {.name = "random",
                                              .start = start,
                                              .stop = stop,
                                              .place = place,
                                              .sprout = sprout,
                                              .stamp = stamp,
                                              .hear = hear};
