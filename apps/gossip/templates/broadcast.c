/* A broadcast to start from. Rank it with:  nxlab collective broadcast --strategy-file THIS_FILE
 *
 * As it stands the root sends to every node in turn. <collective.h> describes `round`. */
#include <collective.h>
#include <cube.h>

static void run(const gossip_round *round)
{
    long bytes = gossip_bytes(round, 0, round->nodes);
    long type = round->type + round->root; /* a type must name its sender */
    for (long node = 0; round->me == round->root && node < round->nodes; node++) {
        if (node != round->root) {
            csend(type, round->all, bytes, node, 0);
        }
    }
    if (round->me != round->root) {
        crecv(type, round->all, bytes);
    }
    gossip_arrived(round, 0, round->nodes);
}

const gossip_strategy gossip_own_strategy = {
    .name = "mine",
    .summary = "from the root to every node in turn",
    .operation = "broadcast",
    .run = run,
};
