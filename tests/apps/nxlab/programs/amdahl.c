/* Takes SERIAL + PARALLEL / nodes milliseconds, and prints a rate. Fails on three nodes. */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    if (argc != 3 || numnodes() == 3) {
        fprintf(stderr, "<b>cannot</b>, \"sorry\"\n");
        return 1;
    }
    double milliseconds = strtod(argv[1], NULL) + strtod(argv[2], NULL) / (double)numnodes();
    usleep((useconds_t)(1000 * milliseconds));
    if (mynode() == 0) {
        printf("overrate = 7, rate = %g\n", 1000 / milliseconds);
    }
    return 0;
}
