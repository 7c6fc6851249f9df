/* A board in a process of its own.
 *
 *   nxboard COMMON,SLOT NUMBER PARENT  as nxrun starts it, with the descriptors of a backplane
 *   nxboard ENDPOINT NUMBER PARENT     the same over ZeroMQ; PARENT is 0 under gdb
 *   nxboard INVITATION                 as the user's launcher does, on any host */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "hypercube/wire/backplane.h"
#include "hypercube/wire/zeromq.h"
#include "nx/runtime/board.h"

static hc_wire *join_parent(const char *endpoint, const char *number, pid_t parent, hc_error *error)
{
    /* The parent may have died before the signal was asked for. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (parent && getppid() != parent) {
        _exit(1);
    }
    /* Ctrl-C reaches the whole process group, and is nxrun's to act on. */
    signal(SIGINT, SIG_IGN);
    char *rest = NULL;
    int common = (int)strtol(endpoint, &rest, 10);
    if (*rest == ',') {
        hc_wire *end = hc_backplane_join((hc_plug){common, (int)strtol(rest + 1, NULL, 10)});
        hc_error_set(error, "cannot share memory with nxrun: %s", strerror(errno));
        return end;
    }
    const hc_zeromq *zeromq = hc_zeromq_load(error);
    return zeromq ? zeromq->join(endpoint, (uint32_t)strtoul(number, NULL, 10), error) : NULL;
}

static hc_wire *accept_invitation(const char *folder, hc_error *error)
{
    const hc_zeromq *zeromq = hc_zeromq_load(error);
    return zeromq ? zeromq->accept(folder, error) : NULL;
}

int main(int argc, char **argv)
{
    if ((argc != 2 && argc != 4) || *argv[1] == '-') {
        fputs("nxboard: nxrun starts this program, or says how; see 'nxrun --help'\n", stderr);
        return 2;
    }
    nx_board_prepare();
    hc_error error;
    hc_wire *wire = argc == 2
                        ? accept_invitation(argv[1], &error)
                        : join_parent(argv[1], argv[2], (pid_t)strtol(argv[3], NULL, 10), &error);
    if (wire) {
        nx_board_serve(wire);
    } else {
        fprintf(stderr, "nxboard: %s\n", error.text);
    }
    /* exit would flush the files of nodes that were killed. */
    _exit(wire ? 0 : 1);
}
