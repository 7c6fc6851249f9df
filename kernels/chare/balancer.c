#include "kernels/chare/balancer.h"

#include <cube.h>

#include "hypercube/support/random.h"
#include "kernels/chare/post.h"
#include "kernels/wiring/wiring.h"

static const chare_balancer *current;
static uint32_t random_state;

void chare_balancer_start(const chare_balancer *balancer)
{
    current = balancer;
    random_state = ((uint32_t)mynode() + 1) * 2654435761U;
    balancer->start();
}

void chare_balancer_send(chare_envelope *envelope, int node)
{
    if (envelope->hops < UINT8_MAX) {
        envelope->hops++;
    }
    envelope->note = (int16_t)(current->stamp ? current->stamp(node) : 0);
    chare_post_send(envelope, node);
}

void chare_balancer_tell(int node, int note)
{
    chare_envelope *envelope = chare_envelope_new(CHARE_NOTE, 0);
    envelope->note = (int16_t)note;
    chare_post_send(envelope, node);
}

/* The program's own rand sequence is left alone. */
int chare_balancer_random_node(void)
{
    HC_XORSHIFT(random_state, 13, 17, 5);
    return (int)((random_state >> 8) % (uint32_t)numnodes());
}

int chare_balancer_neighbours(int nodes[CHARE_MAX_NEIGHBOURS])
{
    wiring machine = wiring_of_machine();
    if (machine.columns) {
        return wiring_neighbours(machine, (int)mynode(), nodes);
    }
    int count = 0;
    for (long bit = 1; bit < numnodes(); bit *= 2) {
        if ((mynode() ^ bit) < numnodes()) {
            nodes[count++] = (int)(mynode() ^ bit);
        }
    }
    return count;
}
