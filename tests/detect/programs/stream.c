/* Node 0 sends node 1 the numbers 0 to 99 as type 1, and then one message of type 2. Node 1 prints
 * how many came, how many came after a larger one, when the first came, when the type 2 came, and
 * how long each node took over the same arithmetic. An argument gives the messages' length. */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    COUNT = 100,
    MOST_NUMBERS = 100
};

static int message[MOST_NUMBERS];

static double time_to_compute(void)
{
    double start = dclock();
    volatile double sum = 0;
    for (int i = 0; i < 100000; i++) {
        sum += i;
    }
    return dclock() - start;
}

static void take_stream(void)
{
    int received = 0;
    int overtaken = 0;
    int largest = -1;
    double times[3] = {0};
    /* Long after the type 2, whatever was late has come too. */
    while (times[2] == 0 || iprobe(-1)) {
        crecv(-1, message, sizeof message);
        int number = message[0];
        times[infotype()] = times[infotype()] > 0 ? times[infotype()] : dclock();
        if (infotype() == 2) {
            sleep(1);
            continue;
        }
        received++;
        overtaken += number < largest;
        largest = number > largest ? number : largest;
    }
    printf("%d %d %f %f ", received, overtaken, times[1], times[2]);
}

int main(int argc, char **argv)
{
    long bytes = argc > 1 ? strtol(argv[1], NULL, 10) : (long)sizeof *message;
    for (int i = 0; mynode() == 0 && i <= COUNT; i++) {
        message[0] = i;
        csend(i < COUNT ? 1 : 2, message, bytes, 1, 0);
    }
    if (mynode() == 1) {
        take_stream();
    }
    double seconds[2] = {0};
    double work[2];
    seconds[mynode()] = time_to_compute();
    gdsum(seconds, 2, work);
    if (mynode() == 1) {
        printf("%f %f\n", seconds[0], seconds[1]);
    }
    return 0;
}
