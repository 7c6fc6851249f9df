/* Every node computes, and now and then fetches a value from the next: serve handler|none ROUNDS
 *
 * With `handler`, a handler answers at once, as in Global Arrays. With `none`, nodes answer when
 * they have finished computing. The work and the messages are the same. */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ASK,
    ANSWER,
    POINTS = 500,
    SWEEPS = 10
};

static double grid[POINTS];

static void answer(void)
{
    csend(ANSWER, &grid[1], sizeof *grid, (mynode() + numnodes() - 1) % numnodes(), 0);
}

static void on_ask(long type, long count, long node, long pid)
{
    (void)type, (void)count, (void)node, (void)pid;
    answer();
    hrecv(ASK, NULL, 0, on_ask);
}

static void relax(long sweeps)
{
    for (long sweep = 0; sweep < sweeps; sweep++) {
        for (int i = 1; i < POINTS - 1; i++) {
            grid[i] = (grid[i - 1] + grid[i] + grid[i + 1] + 1) / 4;
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    int is_armed = strcmp(argv[1], "handler") == 0;
    long rounds = strtol(argv[2], NULL, 10);
    if (is_armed) {
        hrecv(ASK, NULL, 0, on_ask);
    }
    for (long round = 0; round < rounds; round++) {
        relax(SWEEPS + (mynode() + round) % 3);
        csend(ASK, NULL, 0, (mynode() + 1) % numnodes(), 0);
        if (!is_armed) {
            crecv(ASK, NULL, 0);
            answer();
        }
        crecv(ANSWER, &grid[0], sizeof *grid);
    }
    gsync();
    if (mynode() == 0) {
        printf("%ld rounds\n", rounds);
    }
    return 0;
}
