/* Adds up the nodes' numbers, and times a loop that only the meter can see. */
#include <cube.h>
#include <stdio.h>

int main(void)
{
    volatile double product = 1;
    double start = dclock();
    for (int i = 0; i < 100000; i++) {
        product = product * 1.00001;
    }
    double seconds = dclock() - start;
    long sum = mynode();
    long work;
    gisum(&sum, 1, &work);
    if (mynode() == 0) {
        printf("sum %ld\nbits %d\nseconds %.9f\n", sum, 8 * (int)sizeof sum, seconds);
    }
    return 0;
}
