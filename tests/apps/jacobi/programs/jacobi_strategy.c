/* A user's own strategy: each node in turn broadcasts its piece. */
#include <cube.h>
#include <gossip.h>

static void run(const gossip_round *round)
{
    for (long node = 0; node < round->nodes; node++) {
        if (node == round->me) {
            csend(round->type + node, gossip_piece(round, node), round->lengths[node], -1, 0);
        } else {
            crecv(round->type + node, gossip_piece(round, node), round->lengths[node]);
        }
        gossip_arrived(round, node, 1);
    }
}

const gossip_strategy gossip_own_strategy = {.name = "broadcasts", .summary = "", .run = run};
