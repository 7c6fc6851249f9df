/* Scenes for 32-bit runs: narrow [mixture | input | deep], or as a host: narrow NODES FILE */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The first and the last node name their word size, and the command that hosts them. */
static void where(void)
{
    char path[4096] = "";
    gsync();
    if ((mynode() == 0 || mynode() == numnodes() - 1) &&
        readlink("/proc/self/exe", path, sizeof path - 1) > 0) {
        printf("%ld: %zu in %s\n", mynode(), 8 * sizeof(long), strrchr(path, '/') + 1);
    }
}

/* Short and long messages that contend, at times that need more than 53 bits of picoseconds. */
static void mixture(void)
{
    static double in[1000];
    static double out[1000];
    sleep(20000);
    for (long step = 1; step < numnodes(); step++) {
        long id = irecv(step, in, sizeof in);
        csend(step, out, step * step * 8 * (mynode() + 1), (mynode() + step) % numnodes(), 0);
        msgwait(id);
        printf("%ld from %ld at %.17g\n", infocount(), infonode(), dclock());
    }
}

static int deep(int levels)
{
    volatile char room[4096] = {0};
    return levels ? deep(levels - 1) + room[levels % 4096] : 0;
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        getcube("cube", argv[1], NULL, 0);
        load(argv[2], -1, 0);
        waitall(-1, 0);
    } else if (argc == 1) {
        where();
    } else if (strcmp(argv[1], "mixture") == 0) {
        mixture();
    } else if (strcmp(argv[1], "input") == 0) {
        int first = getchar();
        printf("%d %lld\n", first, (long long)lseek64(STDIN_FILENO, 0, SEEK_END));
    } else if (mynode() == 0) {
        return deep(3000);
    }
    return 0;
}
