/* A gossip strategy to start from. Rank it with:  nxlab gossip --strategy-file THIS_FILE
 *
 * As it stands it is a ring in node order: in each step a node passes the piece that it got last
 * to the next node. <gossip.h> describes `round`. */
#include <cube.h>
#include <gossip.h>

static void run(const gossip_round *round)
{
    long nodes = round->nodes;
    long next = (round->me + 1) % nodes;
    long held = round->me;
    for (long step = 1; step < nodes; step++) {
        long coming = (held + nodes - 1) % nodes;
        long type = round->type + step;
        long received = irecv(type, gossip_piece(round, coming), round->lengths[coming]);
        long sent = isend(type, gossip_piece(round, held), round->lengths[held], next, 0);
        gossip_arrived(round, held, 1); /* the caller works while the messages travel */
        msgwait(sent);
        msgwait(received);
        held = coming;
    }
    gossip_arrived(round, held, 1);
}

/* If it needs a power of two, add `.applies = gossip_whole_cube`. */
const gossip_strategy gossip_own_strategy = {
    .name = "mine",
    .summary = "a ring in node order",
    .run = run,
};
