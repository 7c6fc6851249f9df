/* The time of one message from node 0 to the last node: pingpong BYTES... */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>

static char buffer[100000];

int main(int argc, char **argv)
{
    long last = numnodes() - 1;
    for (int i = 1; i < argc; i++) {
        long bytes = strtol(argv[i], NULL, 10);
        if (bytes < 0 || bytes > (long)sizeof buffer) {
            fprintf(stderr, "pingpong: a length is from 0 to %zu\n", sizeof buffer);
            return 2;
        }
        gsync();
        if (mynode() == 0) {
            double start = dclock();
            csend(1, buffer, bytes, last, 0);
            crecv(2, buffer, bytes);
            printf("%ld bytes: %.0f us\n", bytes, (dclock() - start) / 2 * 1e6);
        } else if (mynode() == last) {
            crecv(1, buffer, bytes);
            csend(2, buffer, bytes, 0, 0);
        }
    }
    return 0;
}
