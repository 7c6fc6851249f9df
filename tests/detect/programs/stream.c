/* Node 0 sends node 1 the numbers 0 to 99 as type 1, and then one message of type 2. Node 1 prints
 * how many came, how many came after a larger one, when the first came, when the type 2 came, and
 * how long each node took over the same arithmetic. */
#include <cube.h>
#include <stdio.h>
#include <unistd.h>

enum {
    COUNT = 100
};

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
        int number = 0;
        crecv(-1, &number, sizeof number);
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

int main(void)
{
    for (int i = 0; mynode() == 0 && i <= COUNT; i++) {
        csend(i < COUNT ? 1 : 2, &i, sizeof i, 1, 0);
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
