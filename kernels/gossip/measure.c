/* Node 0 times messages that nodes 1 to 3 send back, and then tells everyone. */
#include "kernels/gossip/measure.h"

#include <cube.h>

#define PROBE_TYPE GOSSIP_LAST_TYPE
#define ECHO_TYPE(node) (PROBE_TYPE - (node)) /* one for each, so that echoes cannot race */

enum {
    LONG_BYTES = 2048, /* half of it is taken to be past any limit on short messages */
    MAX_AT_ONCE = 2,
    TWO_HOPS_AWAY = 3
};

enum {
    SHORT_STARTUP,
    LONG_STARTUP,
    PER_BYTE,
    PER_HOP,
    SHORT_LIMIT,
    ALL_PORTS,
    FIGURE_COUNT
};

static char outgoing[LONG_BYTES];
static char incoming[MAX_AT_ONCE][LONG_BYTES];

/* An empty message ends it. */
static void echo(void)
{
    for (;;) {
        crecv(PROBE_TYPE, incoming[0], LONG_BYTES);
        if (infocount() == 0) {
            return;
        }
        csend(ECHO_TYPE(mynode()), incoming[0], infocount(), 0, 0);
    }
}

/* Half the time to send to `count` nodes from `first` on, at once, and hear back from all. */
static double one_way(long bytes, long first, long count)
{
    long received[MAX_AT_ONCE];
    for (long i = 0; i < count; i++) {
        received[i] = irecv(ECHO_TYPE(first + i), incoming[i], LONG_BYTES);
    }
    double start = dclock();
    for (long i = 0; i < count; i++) {
        msgignore(isend(PROBE_TYPE, outgoing, bytes, first + i, 0));
    }
    for (long i = 0; i < count; i++) {
        msgwait(received[i]);
    }
    return (dclock() - start) / 2;
}

static long find_short_limit(const double *figures)
{
    double between = (figures[SHORT_STARTUP] + figures[LONG_STARTUP]) / 2;
    long longest_short = 1;
    for (long step = LONG_BYTES / 4; step > 0; step /= 2) {
        long bytes = longest_short + step;
        if (one_way(bytes, 1, 1) - (double)bytes * figures[PER_BYTE] < between) {
            longest_short = bytes;
        }
    }
    return longest_short;
}

static void lead(double *figures, long echoes)
{
    for (long node = 1; node <= echoes; node++) {
        one_way(1, node, 1); /* waits until it is here */
    }
    double least = one_way(1, 1, 1);
    double half = one_way(LONG_BYTES / 2, 1, 1);
    double whole = one_way(LONG_BYTES, 1, 1);
    figures[PER_BYTE] = 2 * (whole - half) / LONG_BYTES;
    figures[LONG_STARTUP] = 2 * half - whole;
    figures[SHORT_STARTUP] = least - figures[PER_BYTE];
    figures[SHORT_LIMIT] = (double)find_short_limit(figures);
    if (echoes >= MAX_AT_ONCE) {
        /* Through one port, a second echo adds a whole transfer to the round trip. */
        double added = 2 * (one_way(LONG_BYTES, 1, MAX_AT_ONCE) - whole);
        figures[ALL_PORTS] = added < figures[PER_BYTE] * LONG_BYTES / 2;
    }
    if (echoes >= TWO_HOPS_AWAY) {
        figures[PER_HOP] = one_way(1, TWO_HOPS_AWAY, 1) - least;
    }
    for (long node = 1; node <= echoes; node++) {
        csend(PROBE_TYPE, outgoing, 0, node, 0);
    }
}

const gossip_costs *gossip_measured_costs(void)
{
    static gossip_costs costs;
    static bool known;
    if (known) {
        return &costs;
    }
    double figures[FIGURE_COUNT] = {0};
    double work[FIGURE_COUNT];
    long echoes = numnodes() > TWO_HOPS_AWAY ? TWO_HOPS_AWAY : numnodes() - 1;
    if (mynode() == 0) {
        lead(figures, echoes);
    } else if (mynode() <= echoes) {
        echo();
    }
    gdhigh(figures, FIGURE_COUNT, work);
    costs =
        (gossip_costs){figures[SHORT_STARTUP], figures[LONG_STARTUP],      figures[PER_BYTE],
                       figures[PER_HOP],       (long)figures[SHORT_LIMIT], figures[ALL_PORTS] > 0};
    known = true;
    return &costs;
}
