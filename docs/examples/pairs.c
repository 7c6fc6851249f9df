/* Several nodes send 10,000 bytes at one moment: pairs FROM TO [FROM TO]... */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>

static char out[10000], in[10000];

int main(int argc, char **argv)
{
    gsync();
    double start = dclock();
    for (int i = 1; i + 1 < argc; i += 2) {
        if (mynode() == strtol(argv[i], NULL, 10)) {
            csend(1, out, sizeof out, strtol(argv[i + 1], NULL, 10), 0);
        }
    }
    for (int i = 2; i < argc; i += 2) {
        if (mynode() == strtol(argv[i], NULL, 10)) {
            crecv(1, in, sizeof in);
        }
    }
    double seconds = dclock() - start;
    double work;
    gdhigh(&seconds, 1, &work);
    if (mynode() == 0) {
        printf("%.1f ms\n", seconds * 1e3);
    }
    return 0;
}
