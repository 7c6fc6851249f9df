/* Small runs with one thing to see in each: scenes NAME. Tests find lines by their comments. */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONG_BYTES = 100000
};

static char buffer[LONG_BYTES];
static char inbox[LONG_BYTES];
static long me;
static long nodes;
static volatile long handled;

static void compute(double seconds)
{
    for (double end = dclock() + seconds; dclock() < end;) {
    }
}

static void on_message(long type, long count, long node, long pid)
{
    (void)count;
    (void)pid;
    csend(type + 1, buffer, 200, node, 0); /* reply */
    handled++;
}

/* Every kind of span and of message, with contention. */
static void mixture(void)
{
    for (long round = 0; round < 6; round++) {
        long next = (me + 1 + round) % nodes;
        hrecv(10, inbox + 1000, 8, on_message); /* arm */
        csend(10, buffer, 8, next, 0);
        compute(30e-6 * (double)me);
        while (!iprobe(11)) {
            flick();
        }
        crecv(11, inbox, 200);
        while (handled <= round) {
        }
        long sending = isend(12, buffer, 150 * round, next, 0);
        cprobe(12);
        long receiving = irecv(12, inbox, 1000);
        while (!msgdone(sending)) {
        }
        msgwait(receiving);
        if (me == round) {
            csend(13, buffer, 60 * round, -1, 0);
        } else {
            crecv(13, inbox, 1000);
        }
        gsync();
    }
}

static void spin(void)
{
    if (me == 0) {
        compute(0.5);
        csend(1, buffer, 8, 1, 0); /* release */
        return;
    }
    while (!iprobe(1)) { /* spin */
    }
    crecv(1, inbox, 8);
    compute(0.1);
}

static void deadlock(void)
{
    if (me < 2) {
        csend(7, buffer, 1000, 1 - me, 0); /* unbuffered */
    }
    crecv(8, inbox, 8); /* stuck */
}

static void crash(void)
{
    gsync();
    if (me == 1) {
        *(volatile int *)(size_t)handled = 1; /* wild */
    }
    gsync(); /* orphaned */
}

static void endless(void)
{
    for (long round = 0;; round++) {
        if (me == 0 && round == 500) {
            killcube(1, 0);
        }
        if (me % 2) {
            iprobe(1);
        } else {
            csend(2, buffer, 500, me ^ 2, 0);
            crecv(2, inbox, 500);
        }
    }
}

static void careless(void)
{
    if (me == 0) {
        csend(5, buffer, 8, 1, 0);
        csend(FORCE_TYPE, buffer, 8, 1, 0);
        long id = isend(6, buffer, 1000, 1, 0); /* changed */
        buffer[999]++;
        msgwait(id);
    } else {
        crecv(6, inbox, 1000);
    }
}

static void careful(void)
{
    long id = irecv(FORCE_TYPE, inbox, 1000);
    gsync();
    msgwait(isend(FORCE_TYPE, buffer, 1000, 1 - me, 0));
    buffer[999]++;
    msgwait(id);
}

/* The routes 4>6 and 5>4>6>14 share one channel, and no port. */
static void channel(void)
{
    for (int round = 0; round < 5; round++) {
        if (me == 4) {
            csend(1, buffer, LONG_BYTES, 6, 0);
        } else if (me == 5) {
            compute(0.001);
            csend(1, buffer, 8, 14, 0);
        } else if (me == 6 || me == 14) {
            crecv(1, inbox, LONG_BYTES);
        }
        compute(me == 14 ? 0.01 : 0);
        gsync();
    }
}

/* In a row of 8, the four routes all take the channel 3>4, and share no port. */
static void bridge(void)
{
    if (me < 4) {
        csend(1, buffer, LONG_BYTES, me + 4, 0);
    } else if (me < 8) {
        crecv(1, inbox, LONG_BYTES);
    }
}

/* The sender goes on to compute once its message has left, and the receiver does not. */
static void onward(void)
{
    if (me == 0) {
        csend(1, buffer, LONG_BYTES, nodes - 1, 0);
        compute(0.5);
    } else if (me == nodes - 1) {
        crecv(1, inbox, LONG_BYTES);
    }
}

static void straggler(void)
{
    for (int round = 0; round < 5; round++) {
        compute(me == 5 ? 0.02 : 0.002);
        gsync(); /* meet */
    }
}

static void funnel(void)
{
    if (me != 0) {
        csend(1, buffer, LONG_BYTES, 0, 0);
    }
    for (long sender = 1; me == 0 && sender < nodes; sender++) {
        crecv(1, inbox, LONG_BYTES);
    }
}

static void unheard(void)
{
    if (me != 0) {
        csend(1, buffer, 8, 0, 0);
    }
    crecv(2, inbox, 8);
}

static void masked(void)
{
    compute(me == 1 ? 0.06 : 0.02);
    funnel();
}

/* The last node computes once the broadcast has reached it, by way of others. */
static void broadcast(void)
{
    if (me == 0) {
        csend(1, buffer, 10000, -1, 0);
    } else {
        crecv(1, inbox, 10000);
        compute(me == nodes - 1 ? 0.01 : 0);
    }
}

static void chatter(void)
{
    for (int round = 0; round < 200; round++) {
        csend(1, buffer, 8, 1 - me, 0); /* chat */
        crecv(1, inbox, 8);
    }
}

/* Without buffers, node 0's send waits until node 1 has done computing. */
static void late(void)
{
    if (me == 0) {
        csend(1, buffer, 1000, 1, 0);
        compute(0.01);
    } else {
        compute(0.05);
        crecv(1, inbox, 1000); /* late */
    }
}

/* Node 2's message comes second, unless node 1's is held up by half a millisecond. */
static void race(void)
{
    if (me == 1 || me == 2) {
        compute(me == 1 ? 0.002 : 0.0025);
        csend(1, buffer, 8, 0, 0);
    } else if (me == 0) {
        crecv(1, inbox, 8); /* wildcard */
        printf("first from %ld\n", infonode());
        crecv(1, inbox, 8);
    }
}

/* The same race, where only the time is printed. */
static void harmless(void)
{
    if (me == 1 || me == 2) {
        compute(me == 1 ? 0.002 : 0.0025);
        csend(1, buffer, 8, 0, 0);
    }
    for (int sender = 1; me == 0 && sender <= 2; sender++) {
        crecv(1, inbox, 8); /* any */
    }
    printf("done at %.6f\n", dclock());
}

static void pair(void)
{
    for (int i = 0; i < 2; i++) {
        if (me == 1) {
            csend(1, buffer, 8, 0, 0);
        } else {
            crecv(1, inbox, 8);
        }
    }
}

static void buffered(void)
{
    csend(7, buffer, 1000, me ^ 1, 0); /* head to head */
    crecv(7, inbox, 1000);
}

/* Its status shows whether it got its input. */
static void reader(void)
{
    if (me == 0 && (!fgets(inbox, LONG_BYTES, stdin) || strcmp(inbox, "42\n") != 0)) {
        exit(1);
    }
    gsync();
    printf("%.6f\n", dclock());
}

/* If the messages change places, node 0 polls for ever. */
static void livelock(void)
{
    race();
    while (me == 0 && infonode() == 1) {
        flick();
    }
}

int main(int argc, char **argv)
{
#define SCENE(name)                                                                                \
    if (strcmp(argc > 1 ? argv[1] : "straggler", #name) == 0) {                                    \
        name();                                                                                    \
        return 0;                                                                                  \
    }
    me = mynode();
    nodes = numnodes();
    SCENE(mixture)
    SCENE(spin)
    SCENE(deadlock)
    SCENE(crash)
    SCENE(endless)
    SCENE(careless)
    SCENE(careful)
    SCENE(channel)
    SCENE(bridge)
    SCENE(onward)
    SCENE(straggler)
    SCENE(funnel)
    SCENE(masked)
    SCENE(unheard)
    SCENE(broadcast)
    SCENE(chatter)
    SCENE(late)
    SCENE(race)
    SCENE(harmless)
    SCENE(pair)
    SCENE(buffered)
    SCENE(reader)
    SCENE(livelock)
    return 2;
}
