/* Node 1 spins without a call until it crashes. In its second life it tells what it still has.
 * Node 0 sends it a message before the crash, one while it is down, and one after its return.
 * Node 2 ends before its crash. */
#include <nx.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BEFORE = 1,
    WHILE_DOWN,
    AFTER,
    LONG_BYTES = 100000
};

static char message[LONG_BYTES];

static void await_event(int32_t kind, int32_t node)
{
    int32_t event[2] = {0};
    while (event[0] != kind || event[1] != node) {
        crecv(NX_EVENT_TYPE, event, sizeof event);
    }
}

static void serve(void)
{
    long id = isend(BEFORE, message, sizeof message, 1, 0);
    await_event(NX_EVENT_CRASHED, 1);
    msgwait(id);
    csend(WHILE_DOWN, message, sizeof message, 1, 0);
    await_event(NX_EVENT_AVAILABLE, 1);
    csend(AFTER, message, sizeof message, 1, 0);
}

static void work(void)
{
    printf("%.1f node 1 starts\n", dclock());
    if (dclock() < 0.1) {
        for (volatile unsigned spins = 0;; spins++) {
        }
    }
    await_event(NX_EVENT_AVAILABLE, 1);
    crecv(-1, message, sizeof message);
    printf("its first message has type %ld\n", infotype());
    sleep(1);
    printf("and %s follows\n", iprobe(-1) ? "another" : "none");
}

int main(void)
{
    if (mynode() == 0) {
        serve();
    } else if (mynode() == 1) {
        work();
    } else {
        usleep(100000);
        printf("%.1f node 2 ends\n", dclock());
    }
    return 0;
}
