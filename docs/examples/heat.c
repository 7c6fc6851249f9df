/* Heat spreads over a square plate from its top edge: heat relay|together
 *
 * Each node has a strip of rows, and a copy of the row on either side of it. The argument picks how
 * those copies are renewed. */
#include <cube.h>
#include <stdio.h>
#include <string.h>

enum {
    N = 128,
    STEPS = 50,
    ROW_BYTES = (N + 2) * sizeof(double),
    DOWN = 1, /* the types of message */
    UP = 2
};

typedef double row[N + 2];

static row plates[2][N + 2];
static long me, last, rows;

static void relay(row *strip)
{
    if (me > 0) {
        crecv(DOWN, strip[0], ROW_BYTES);
    }
    if (me < last) {
        csend(DOWN, strip[rows], ROW_BYTES, me + 1, 0);
        crecv(UP, strip[rows + 1], ROW_BYTES);
    }
    if (me > 0) {
        csend(UP, strip[1], ROW_BYTES, me - 1, 0);
    }
}

static void together(row *strip)
{
    long from_above = me > 0 ? irecv(DOWN, strip[0], ROW_BYTES) : -1;
    long from_below = me < last ? irecv(UP, strip[rows + 1], ROW_BYTES) : -1;
    if (me < last) {
        csend(DOWN, strip[rows], ROW_BYTES, me + 1, 0);
    }
    if (me > 0) {
        csend(UP, strip[1], ROW_BYTES, me - 1, 0);
        msgwait(from_above);
    }
    if (me < last) {
        msgwait(from_below);
    }
}

static void relax(row *old, row *next)
{
    for (long i = 1; i <= rows; i++) {
        for (int j = 1; j <= N; j++) {
            next[i][j] = 0.25 * (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]);
        }
    }
}

int main(int argc, char **argv)
{
    me = mynode();
    last = numnodes() - 1;
    rows = N / numnodes();
    int relays = argc == 2 && strcmp(argv[1], "relay") == 0;
    if (N % numnodes() != 0 || (!relays && (argc != 2 || strcmp(argv[1], "together") != 0))) {
        fprintf(stderr, "usage: heat relay|together, on a number of nodes that divides %d\n", N);
        return 2;
    }
    for (int j = 1; me == 0 && j <= N; j++) {
        plates[0][0][j] = plates[1][0][j] = 100;
    }
    for (int step = 0; step < STEPS; step++) {
        (relays ? relay : together)(plates[step % 2]);
        relax(plates[step % 2], plates[1 - step % 2]);
    }
    double heat = 0;
    double work;
    for (long i = 1; i <= rows; i++) {
        for (int j = 1; j <= N; j++) {
            heat += plates[STEPS % 2][i][j];
        }
    }
    gdsum(&heat, 1, &work);
    if (me == 0) {
        printf("mean temperature %.6f\n", heat / (N * N));
    }
    return 0;
}
