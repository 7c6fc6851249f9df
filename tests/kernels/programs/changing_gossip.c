/* Prints how long `auto` takes over its first lengths, and over the slowest of the later ones. */
#include <cube.h>
#include <gossip.h>
#include <stdio.h>

enum {
    MOST_NODES = 8,
    MOST_BYTES = 512
};

static void count(void *context, long first, long pieces)
{
    (void)first;
    *(long *)context += pieces;
}

int main(void)
{
    static char all[MOST_NODES * MOST_BYTES];
    gossip *plans[] = {gossip_create("radix"), gossip_create("ring"), gossip_create("auto")};
    long reported = 0;
    for (int i = 0; i < 3; i++) {
        gossip_run(plans[i], all, count, &reported);
    }
    double seconds[2] = {0};
    for (long bytes = 8; bytes <= MOST_BYTES; bytes *= 2) {
        long lengths[MOST_NODES];
        for (long node = 0; node < numnodes(); node++) {
            lengths[node] = bytes;
        }
        double start = dclock();
        gossip_set_lengths(plans[2], lengths);
        double taken = dclock() - start;
        seconds[bytes > 8] = taken > seconds[bytes > 8] ? taken : seconds[bytes > 8];
        gossip_run(plans[2], all, NULL, NULL);
    }
    if (mynode() == 0) {
        printf("%f %f\n", seconds[0], seconds[1]);
    }
    return reported != 3 * numnodes();
}
