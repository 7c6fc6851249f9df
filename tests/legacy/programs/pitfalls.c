/* What goes wrong on other simulators. period/pitfalls.f has the same cases. */
#include <cube.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#include "tests/cases.h"

static void hopeless_poll(void)
{
    while (mynode() == 0 && !iprobe(1)) {
    }
}

static void long_computation(void)
{
    double x = 1;
    if (mynode() == 0) {
        for (int i = 0; i < 3000000; i++) {
            x = 3 / (x + 2);
        }
    }
    gsync();
    if (mynode() == 0) {
        printf("%.1f %s\n", x, dclock() > 3 ? "T" : "F");
    }
}

static void strand(void)
{
    if (mynode() != 1) {
        gsync();
    }
}

static void order(void)
{
    static char large[100000];
    if (mynode() == 1) {
        long id = isend(1, large, sizeof large, 0, 0);
        csend(1, large, 4, 0, 0);
        msgwait(id);
    }
    for (int i = 0; mynode() == 0 && i < 2; i++) {
        crecv(1, large, sizeof large);
        printf("%ld\n", infocount());
    }
}

static int *volatile nowhere;

static void crash(void)
{
    printf("begun");
    gsync();
    printf(" %ld\n", mynode());
    gsync();
    if (mynode() == 1) {
        *nowhere = 1;
    }
}

static int descend(int depth)
{
    volatile int frame[1000] = {depth};
    return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

static void overflow(void)
{
    exit(mynode() == 1 && descend(0));
}

static void memory(void)
{
    static void *volatile held;
    held = malloc((size_t)(mynode() == 1 ? 17 : 15) << 20);
    free(held);
}

/* Each clock is read around a sleep of 100 virtual seconds. */
static void clocks(void)
{
    struct tms spent;
    struct timeval before;
    struct timeval after;
    unsigned long ticks[2];
    time_t seconds = time(NULL);
    gettimeofday(&before, NULL);
    sleep(100);
    gettimeofday(&after, NULL);
    hwclock(ticks);
    printf("%ld %ld %ld %ld %lu %lu\n", clock() / CLOCKS_PER_SEC,
           times(&spent) / sysconf(_SC_CLK_TCK), time(NULL) - seconds, after.tv_sec - before.tv_sec,
           mclock() / 1000, ticks[0] / 10000000);
}

MAIN(CASE(hopeless_poll), CASE(long_computation), CASE(strand), CASE(order), CASE(crash),
     CASE(overflow), CASE(memory), CASE(clocks))
