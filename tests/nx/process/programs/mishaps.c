/* Programs that go wrong, and correct ones that look as if they might. */
#include <assert.h>
#include <cube.h>
#include <unistd.h>

#include "tests/cases.h"

static char data[2][300000];
static char *volatile kept; /* hides a pointer from the compiler */

static void small_buffer(void)
{
    if (mynode() == 0) {
        csend(1, data, 80000, 1, 0);
    } else {
        kept = malloc(10000);
        crecv(1, kept + 1000, 80000); /* line: small_buffer */
    }
}

static void overrun(void)
{
    kept = calloc(1, 40);
    gsync();
    memset(kept, 1, mynode() == 1 ? (size_t)case_number(0) : 40);
    gsync();
    printf("%ld\n", mynode());
}

static void free_twice(void)
{
    kept = malloc(8);
    free(kept);
    free(kept); /* NOLINT: on purpose */
}

/* A request that fills the board's batch, and then one that must keep the lookahead. */
static void long_sends(void)
{
    static char in[2][sizeof *data];
    long ids[] = {irecv(0, in[0], sizeof *in), irecv(1, in[1], sizeof *in), 0, 0};
    for (long i = 0; i < 2; i++) {
        ids[2 + i] = isend(i, data[i], sizeof *data, 1 - mynode(), 0);
        flick();
    }
    flushmsg(9, -1, -1);
    for (int i = 0; i < 4; i++) {
        msgwait(ids[i]);
    }
}

static void run_ahead(void)
{
    for (int i = 0; i < 3000; i++) {
        if (mynode() == 0) {
            isend(1, data, 100, 1, 0);
            for (volatile long k = case_number(0); k > 0; k--) {
            }
        } else {
            crecv(1, data, 100);
            usleep((useconds_t)case_number(1));
        }
    }
}

/* Every node logs to one file, and ends as the word says. */
static void log_and(void)
{
    FILE *log = fopen("log", "a");
    fprintf(log, "%ld\n", mynode());
    gsync();
    assert(strcmp(case_words[0], "assert") != 0);
    if (strcmp(case_words[0], "crash") == 0) {
        *kept = 1;
    }
    while (strcmp(case_words[0], "compute") == 0) {
        for (volatile int k = 0; k < 100000; k++) {
        }
        fprintf(log, "%.2f\n", dclock());
    }
    crecv(1, data, 1);
}

static void poll_alone(void)
{
    while (mynode() == 0 && !iprobe(1)) { /* line: poll_alone */
    }
    gsync();
}

static void poll_together(void)
{
    for (long id = irecv(1, data, 1); !msgdone(id);) {
        flick();
    }
}

static void poll_patiently(void)
{
    while (mynode() == 0 && !iprobe(1)) {
    }
    if (mynode() == 1) {
        sleep(20);
        csend(1, data, 1, 0, 0);
    } else {
        crecv(1, data, 1);
    }
    while (!iprobe(1) && dclock() < 21) {
    }
}

MAIN(CASE(small_buffer), CASE(overrun), CASE(free_twice), CASE(long_sends), CASE(run_ahead),
     CASE(log_and), CASE(poll_alone), CASE(poll_together), CASE(poll_patiently))
