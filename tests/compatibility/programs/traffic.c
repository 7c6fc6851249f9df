/* Every kind of message that the machine model prices. Prints the microseconds that each took. */
#include <cube.h>
#include <stdio.h>

enum {
    LONG_BYTES = 4000
};

static double outgoing[LONG_BYTES];
static double incoming[LONG_BYTES];

static void pass_round_ring(long type, long bytes)
{
    long id = irecv(type, incoming, bytes);
    gsync();
    csend(type, outgoing, bytes, (mynode() + 1) % numnodes(), 0);
    msgwait(id);
}

static void converge_on_node_0(long type, long bytes)
{
    if (mynode() != 0) {
        csend(type, outgoing, bytes, 0, 0);
    }
    for (long node = 1; mynode() == 0 && node < numnodes(); node++) {
        crecv(type, incoming, bytes);
    }
}

static void broadcast(long type, long bytes)
{
    if (mynode() == 0) {
        csend(type, outgoing, bytes, -1, 0);
    } else {
        crecv(type, incoming, bytes);
    }
}

static void lap(void)
{
    static double start;
    gsync();
    double now = dclock();
    if (mynode() == 0) {
        printf("%.2f\n", 1e6 * (now - start));
    }
    start = now;
}

int main(void)
{
    pass_round_ring(1, 100);
    lap();
    pass_round_ring(2, LONG_BYTES);
    lap();
    pass_round_ring(1L << 30, LONG_BYTES);
    lap();
    converge_on_node_0(3, LONG_BYTES);
    lap();
    broadcast(4, LONG_BYTES);
    lap();
    gdsum(outgoing, 100, incoming);
    lap();
    gcol(outgoing, 40 * mynode(), incoming, sizeof incoming, &(long){0});
    lap();
    return 0;
}
