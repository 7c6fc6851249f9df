/* A program whose output turns on every tie and every instant at which it looks. */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 60,
    MOST_BYTES = 400,
    KNOCK = 1 << 20 | FORCE_TYPE
};

static char out[MOST_BYTES];
static char in[MOST_BYTES];
static long spins;
static long received;

static void on_knock(long type, long count, long node, long pid)
{
    (void)count;
    (void)pid;
    printf("%ld: knock from %ld at %.12f after %ld\n", mynode(), node, dclock(), spins);
    hrecv(type, NULL, 0, on_knock);
}

static void note(const char *how)
{
    received++;
    printf("%ld: %s", mynode(), how);
    printf(" type %ld from %ld (%ld) at %.12f after %ld\n", infotype(), infonode(), infocount(),
           dclock(), spins);
}

static void compute(long steps)
{
    for (long i = 0; i < steps; i++) {
        spins += i & 1;
    }
}

/* Each round sends a message to every node, so one more always comes. */
static void receive(long way)
{
    if (way == 0) {
        crecv(-1, in, sizeof in);
        note("crecv");
    } else if (way == 1) {
        while (!iprobe(-1)) {
            compute(7);
        }
        crecv(infotype(), in, sizeof in);
        note("iprobe");
    } else if (way == 2) {
        for (long id = irecv(-1, in, sizeof in); !msgdone(id);) {
            spins++;
        }
        note("msgdone");
    } else {
        cprobe(-1);
        crecv(-1, in, sizeof in);
        note("cprobe");
    }
}

static void log_visit(long round)
{
    FILE *log = fopen("visits", "a");
    fprintf(log, "%.12f %ld %ld\n", dclock(), mynode(), round);
    fclose(log);
}

int main(void)
{
    long nodes = numnodes();
    srand48(mynode() % 2);
    hrecv(KNOCK, NULL, 0, on_knock);
    for (long round = 0; round < ROUNDS; round++) {
        long id = isend(lrand48() % 4, out, lrand48() % MOST_BYTES, (mynode() + round) % nodes, 0);
        compute(lrand48() % 3 ? 0 : lrand48() % 1000);
        if (lrand48() % 8 == 0) {
            csend(KNOCK, NULL, 0, lrand48() % nodes, 0);
        }
        while (received <= round - round % 3 || (round == ROUNDS - 1 && received < ROUNDS)) {
            receive(lrand48() % 4);
        }
        msgwait(id);
        if (round % 25 == 0) {
            masktrap(1);
            log_visit(round);
            masktrap(0);
        }
    }
    return 0;
}
