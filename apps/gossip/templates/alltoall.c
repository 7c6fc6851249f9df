/* A complete exchange to start from. Rank it with:
 *     nxlab collective alltoall --strategy-file THIS_FILE
 *
 * As it stands, in each step a node sends one block further up, and gets one from further down.
 * <collective.h> describes `round`. */
#include <collective.h>
#include <cube.h>
#include <string.h>

static void run(const gossip_round *round)
{
    long me = round->me;
    long bytes = round->lengths[me];
    memcpy(gossip_piece(round, me), collective_outgoing(round, me), (size_t)bytes);
    for (long step = 1; step < round->nodes; step++) {
        long to = (me + step) % round->nodes;
        long from = (me + round->nodes - step) % round->nodes;
        csendrecv(round->type + step, collective_outgoing(round, to), bytes, to, 0,
                  round->type + step, gossip_piece(round, from), bytes);
    }
    gossip_arrived(round, 0, round->nodes);
}

const gossip_strategy gossip_own_strategy = {
    .name = "mine",
    .summary = "one block in each step",
    .operation = "alltoall",
    .run = run,
};
