/* A global sum to start from. Rank it with:  nxlab collective allreduce --strategy-file THIS_FILE
 *
 * As it stands node 0 adds every node's vector to its own, and broadcasts the sums.
 * <collective.h> describes `round`. */
#include <collective.h>
#include <cube.h>

static void run(const gossip_round *round)
{
    long bytes = gossip_bytes(round, 0, round->nodes);
    double *sums = (void *)round->all;
    double *terms = gossip_scratch(round, bytes);
    if (round->me != 0) {
        csend(round->type + round->me, sums, bytes, 0, 0);
        crecv(round->type, sums, bytes);
    } else if (round->nodes > 1) {
        for (long node = 1; node < round->nodes; node++) {
            crecv(round->type + node, terms, bytes);
            for (long i = 0; i < bytes / (long)sizeof *sums; i++) {
                sums[i] += terms[i];
            }
        }
        csend(round->type, sums, bytes, -1, 0);
    }
    gossip_arrived(round, 0, round->nodes);
}

const gossip_strategy gossip_own_strategy = {
    .name = "mine",
    .summary = "node 0 makes all the sums",
    .operation = "allreduce",
    .run = run,
};
