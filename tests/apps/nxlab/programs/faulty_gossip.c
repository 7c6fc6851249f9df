/* A strategy with a different fault for each node count from 3 to 10. */
#include <cube.h>
#include <gossip.h>
#include <stdlib.h>

static void run(const gossip_round *round)
{
    gossip_round quiet = *round;
    quiet.work = NULL;
    long nodes = round->nodes;
    if (nodes == 7) {
        gossip_arrived(round, 0, nodes);
    }
    gossip_strategy_named("ring")->run(&quiet);
    if (nodes == 3) {
        crecv(round->type + 100, NULL, 0);
    } else if (nodes == 4 && round->me == 2) {
        abort();
    } else if (nodes == 5 && round->me == 1) {
        gossip_piece(round, 3)[2] ^= 1;
    } else if (nodes == 8) {
        exit(0);
    } else if (nodes == 10) {
        gossip_piece(round, 9)[round->lengths[9]] ^= 1;
    }
    for (volatile long spin = nodes == 9; spin;) {
    }
    gossip_arrived(round, 0, nodes == 6 ? nodes - 1 : nodes);
}

const gossip_strategy gossip_own_strategy = {.name = "faulty", .run = run};
