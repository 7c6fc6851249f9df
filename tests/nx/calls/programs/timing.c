/* Measures transfers with dclock, and prints microseconds. */
#include <cube.h>
#include <unistd.h>

#include "tests/cases.h"

enum {
    LARGE = 100000,
    START_MICROSECONDS = 1000
};

static char out[LARGE];
static char in[LARGE];

static void print_since(double start)
{
    printf("%.3f\n", (dclock() - start) * 1e6);
}

/* Every clock begins at zero, so sleeping lines the nodes up. */
static double start_late(long microseconds)
{
    usleep((useconds_t)(START_MICROSECONDS + microseconds));
    return dclock();
}

/* BYTES HOPS TYPE: half of a round trip. */
static void ping_pong(void)
{
    long bytes = case_number(0);
    long partner = (1L << case_number(1)) - 1;
    long type = case_number(2);
    if (mynode() == 0) {
        long reply = irecv(type, in, bytes);
        double start = start_late(0);
        csend(type, out, bytes, partner, 0);
        msgwait(reply);
        printf("%.3f\n", (dclock() - start) * 1e6 / 2);
    } else if (mynode() == partner) {
        crecv(type, in, bytes);
        csend(type, out, bytes, 0, 0);
    }
}

/* FROM TO ...: when the last of these transfers, all started at once, is over. */
static void routes(void)
{
    long ids = -1;
    for (int i = 0; case_words[i]; i += 2) {
        ids = case_number(i + 1) == mynode() ? msgmerge(ids, irecv(0, in, LARGE)) : ids;
    }
    double start = start_late(0);
    for (int i = 0; case_words[i]; i += 2) {
        if (case_number(i) == mynode()) {
            msgignore(isend(0, out, LARGE, case_number(i + 1), 0));
        }
    }
    if (ids >= 0) {
        msgwait(ids);
        print_since(start);
    }
}

/* SKEW: both partners send first, and node 1 starts late. */
static void exchange(void)
{
    double start = start_late(mynode() * case_number(0));
    csend(0, out, LARGE, 1 - mynode(), 0);
    crecv(0, in, LARGE);
    print_since(start);
}

/* Node 1 starts SKEW late. Returns when node 0 started. */
static double start_skewed(void)
{
    long late = mynode() * case_number(0);
    return start_late(late) - (double)late * 1e-6;
}

/* SKEW: the same with the receives posted. */
static void posted_exchange(void)
{
    long id = irecv(0, in, LARGE);
    double start = start_skewed();
    csend(0, out, LARGE, 1 - mynode(), 0);
    msgwait(id);
    print_since(start);
}

/* SKEW BYTES: a gcolx on two nodes. */
static void global_exchange(void)
{
    long bytes = case_number(1);
    double start = start_skewed();
    gcolx(in + mynode() * bytes, (long[]){bytes, bytes}, in);
    print_since(start);
}

/* BYTES BYTES: each node's length for a gdsum. */
static void unequal_sum(void)
{
    static double x[LARGE / sizeof(double)];
    gdsum(x, case_number((int)mynode()) / (long)sizeof(double),
          (double[LARGE / sizeof(double)]){0});
}

static void compute(void)
{
    static volatile double sum;
    for (int i = 0; i < LARGE; i++) {
        sum = sum * 0.5 + i;
    }
}

/* Computing alone, and then during an isend. */
static void overlap(void)
{
    if (mynode() == 1) {
        crecv(0, in, LARGE);
        return;
    }
    double start = dclock();
    compute();
    print_since(start);
    start = dclock();
    long id = isend(0, out, LARGE, 1, 0);
    compute();
    msgwait(id);
    print_since(start);
}

/* The receipt of a message that has long been in a buffer. */
static void buffered(void)
{
    if (mynode() == 0) {
        csend(0, out, LARGE, 1, 0);
        return;
    }
    double start = start_late(1000000);
    crecv(0, in, LARGE);
    print_since(start);
}

static void broadcast(void)
{
    if (mynode() == 0) {
        start_late(0);
        csend(0, out, 0, -1, 0);
    } else {
        crecv(0, in, 0);
        print_since(START_MICROSECONDS * 1e-6);
    }
}

MAIN(CASE(ping_pong), CASE(routes), CASE(exchange), CASE(posted_exchange), CASE(global_exchange),
     CASE(unequal_sum), CASE(overlap), CASE(buffered), CASE(broadcast))
