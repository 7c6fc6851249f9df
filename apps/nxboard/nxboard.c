/* A board in a process of its own. nxrun starts it as: nxboard ENDPOINT NUMBER PARENT
 * PARENT is 0 under gdb. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "nx/process/runtime.h"

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("nxboard: nxrun starts this program; run your own with nxrun\n", stderr);
        return 2;
    }
    /* The parent may have died before the signal was asked for. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    long parent = strtol(argv[3], NULL, 10);
    if (parent && getppid() != parent) {
        return 1;
    }
    /* Ctrl-C reaches the whole process group, and is nxrun's to act on. */
    signal(SIGINT, SIG_IGN);
    /* exit would flush the files of nodes that were killed. */
    _exit(nx_board_serve(argv[1], (uint32_t)strtoul(argv[2], NULL, 10)));
}
