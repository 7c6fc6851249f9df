/* Handlers that interrupt seeded work and traffic, and say exactly where: traps SEED
 *
 * A handler's message may come from anywhere: another handler, a broadcast, or the node itself. */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    KNOCK = 3,
    PLAIN,
    STEPS = 60,
    MOST_BYTES = 400
};

static volatile long progress;
static int knocks[MOST_BYTES / sizeof(int)];

static long below(long limit)
{
    return rand() % limit;
}

static long some_bytes(void)
{
    return below(3) ? (long)sizeof(int) : MOST_BYTES;
}

static void on_sent(long type, long count, long node, long pid)
{
    printf("%ld: sent %ld %ld %ld %ld, at %ld\n", mynode(), type, count, node, pid, progress);
}

/* A knock says how many more times it is to be passed on. */
static void on_knock(long type, long count, long node, long pid)
{
    printf("%ld: knock from %ld, at %ld and %.12f\n", mynode(), node, progress, dclock());
    if (knocks[0]-- > 0) {
        csend(type, knocks, count, below(numnodes()), pid);
    }
    hrecv(type, knocks, sizeof knocks, on_knock);
}

static void work(void)
{
    for (long left = below(2) ? below(40) : below(4000); left > 0; left--) {
        progress++;
    }
}

static void knock(void)
{
    static int out[MOST_BYTES / sizeof(int)] = {1};
    long choice = below(24);
    if (choice < 5) {
        csend(KNOCK, out, some_bytes(), below(numnodes()), 0);
    } else if (choice == 5) {
        csend(KNOCK, out, some_bytes(), -1, 0);
    } else if (choice == 6) {
        hsend(KNOCK, out, some_bytes(), below(numnodes()), 0, on_sent);
    } else if (choice == 7) {
        masktrap(1);
        work();
        masktrap(0);
    }
}

int main(int argc, char **argv)
{
    static char in[MOST_BYTES];
    static char out[MOST_BYTES];
    srand((unsigned)(strtol(argv[argc - 1], NULL, 10) * 100 + mynode()));
    hrecv(KNOCK, knocks, sizeof knocks, on_knock);
    for (long step = 0; step < STEPS; step++) {
        long id = irecv(PLAIN, in, sizeof in);
        work();
        knock();
        work();
        csend(PLAIN, out, some_bytes(), (mynode() + step) % numnodes(), 0);
        work();
        msgwait(id);
    }
    gsync();
    return 0;
}
