/* Ways for a run to go wrong. */
#include <cube.h>
#include <unistd.h>

#include "tests/cases.h"

static char buffer[1 << 20];

static void deadlock(void)
{
    if (mynode() == 1) {
        csend(8, buffer, 800, 3, 0);
    }
    if (mynode() == 3) {
        printf("unfinished");
        crecv(7, buffer, 8); /* line: crecv */
    }
    gdsum(&(double){0}, 1, &(double){0}); /* line: gdsum */
}

static void crash(void)
{
    printf("%ld was here\n", mynode());
    if (mynode() == 2) {
        printf("last words");
        *(volatile int *)case_number(0) = 1; /* line: crash */
    }
    sleep(1);
    printf("%ld went on\n", mynode());
}

static long descend(long depth)
{
    volatile char frame[1000] = {1};
    free(malloc(10));
    return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

static void overflow(void)
{
    printf("%ld\n", mynode() == 1 ? descend(0) : 0);
}

static void bad_node(void)
{
    csend(1, buffer, 4, 99, 0); /* line: bad_node */
}

static void unequal(void)
{
    gdsum((double[2]){0}, 1 + mynode(), (double[2]){0});
}

static void exit_with(void)
{
    exit(mynode() == 1 ? (int)case_number(0) : 0);
}

static void refuse(void)
{
    if (mynode() == 1) {
        fputs("bad input\n", stderr);
        exit(2);
    }
    gsync();
}

static void open_ring(void)
{
    csend(1, buffer, 4, mynode() + 1, 0);
    if (mynode() > 0 || case_number(0)) {
        crecv(1, buffer, 4);
    }
}

static void odd_one_out(void)
{
    if (mynode() != case_number(0)) {
        crecv(mynode(), buffer, 0);
    }
}

static void mixed_gathers(void)
{
    long lengths[] = {4, 4, 4, 4};
    if (mynode() == 0) {
        gcol(buffer, 4, buffer, 16, NULL);
    } else {
        gcolx(buffer, lengths, buffer);
    }
}

static void overfill_ignored(void)
{
    msgignore(irecv(1, buffer, 4)); /* line: ignored */
    if (mynode() == 0) {
        csend(1, buffer, 8, 1, 0);
    }
    sleep(1);
}

static void spin(void)
{
    printf("spinning\n");
    while (mynode() != 0 || !iprobe(1)) {
    }
}

static void chatter(void)
{
    for (int second = 0;; second++) {
        printf("%d\n", second);
        sleep(1);
    }
}

static void flood(void)
{
    while (mynode() == 0) {
        msgignore(isend(1, buffer, sizeof buffer, 1, 0));
    }
}

static void echo(void)
{
    printf("%ld? ", mynode());
    printf("%s", fgets(buffer, sizeof buffer, stdin) ? buffer : "nothing\n");
}

MAIN(CASE(deadlock), CASE(crash), CASE(overflow), CASE(bad_node), CASE(unequal), CASE(exit_with),
     CASE(refuse), CASE(open_ring), CASE(odd_one_out), CASE(mixed_gathers), CASE(overfill_ignored),
     CASE(spin), CASE(chatter), CASE(flood), CASE(echo))
