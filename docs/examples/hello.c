/* Every node but the first sends it a number. */
#include <cube.h>
#include <stdio.h>

enum {
    GREETING = 7 /* a message's type */
};

int main(void)
{
    long square = mynode() * mynode();
    if (mynode() != 0) {
        csend(GREETING, &square, sizeof square, 0, 0);
        return 0;
    }
    for (long i = 1; i < numnodes(); i++) {
        crecv(GREETING, &square, sizeof square);
        printf("node %ld says %ld\n", infonode(), square);
    }
    return 0;
}
