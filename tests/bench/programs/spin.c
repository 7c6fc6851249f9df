/* Node 0 spins as its argument says, until node 1 has slept for a minute, and prints the time. */
#include <cube.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    SECONDS = 60
};

static int flag;

static void raise_flag(long type, long count, long node, long pid)
{
    (void)type, (void)count, (void)node, (void)pid;
    flag = 1;
}

static void spin(const char *call)
{
    if (strcmp(call, "msgdone") == 0) {
        for (long id = irecv(1, NULL, 0); !msgdone(id);) {
        }
    } else if (strcmp(call, "flag") == 0) {
        for (hrecv(1, NULL, 0, raise_flag); !flag;) {
        }
    } else if (strcmp(call, "iprobe") == 0) {
        while (!iprobe(1)) {
        }
        crecv(1, NULL, 0);
    } else {
        while (dclock() < SECONDS) {
        }
        crecv(1, NULL, 0);
    }
}

int main(int argc, char **argv)
{
    if (mynode() == 0) {
        spin(argv[argc - 1]);
        printf("%.3f\n", dclock());
    } else if (mynode() == 1) {
        sleep(SECONDS);
        csend(1, NULL, 0, 0, 0);
    }
    gsync();
    return 0;
}
