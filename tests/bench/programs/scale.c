/* Loads for the benchmarks of scale. */
#include <nx.h>

#include "tests/cases.h"

enum {
    WANTED = 1,
    FIRST_UNWANTED = 100
};

static void global(void)
{
    double sum = 1;
    double work = 0;
    gsync();
    gdsum(&sum, 1, &work);
    if (sum != (double)numnodes()) {
        abort();
    }
}

/* PENDING ROUNDS: node 2 leaves messages at node 0, which then plays ping-pong with node 1.
 * It selects by type, by mask and by sender in turn. */
static void pending(void)
{
    long info[8];
    for (long i = case_number(0); mynode() == 2 && i > 0; i--) {
        csend(FIRST_UNWANTED + i % 1000, NULL, 0, 0, 0);
    }
    gsync();
    for (long round = case_number(1); mynode() < 2 && round > 0; round--) {
        csend(WANTED, NULL, 0, 1 - mynode(), 0);
        if (round % 3 == 0) {
            crecvx(-1, NULL, 0, 1 - mynode(), -1, info);
        } else {
            crecv(round % 3 == 1 ? WANTED : ~0x7FFFFFFFL | 1 << WANTED, NULL, 0);
        }
    }
}

/* STEPS: a millisecond or more of computing between global sums. */
static void compute(void)
{
    double x = 0.3 + 0.01 * (double)mynode();
    for (long step = case_number(0); step > 0; step--) {
        for (long i = 0; i < 1000000; i++) {
            x = 3.9 * x * (1 - x);
        }
        double sum = x;
        double work = 0;
        gdsum(&sum, 1, &work);
    }
    printf("%g\n", x);
}

MAIN(CASE(global), CASE(pending), CASE(compute))
