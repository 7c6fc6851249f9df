/* The last node prints the rectangle, once node 0 has sent to it.
 *
 * With -DHOST, takes a cube of each size that is named, and loads `node` on the last.
 * With -DCONTROLLER, asks for ROWS COLUMNS. */
#include <nx.h>
#include <stdio.h>
#include <stdlib.h>

static void be_a_node(void)
{
    long rows = 0;
    long columns = 0;
    if (mynode() == 0) {
        csend(0, NULL, 0, numnodes() - 1, 0);
    }
    if (mynode() == numnodes() - 1) {
        crecv(0, NULL, 0);
        nx_app_rect(&rows, &columns);
        printf("%ldx%ld\n", rows, columns);
    }
}

int main(int argc, char **argv)
{
#if defined HOST
    static char data[1000000];
    for (int i = 1; i < argc - 1; i++) {
        getcube("", argv[i], "", 0);
        isend(FORCE_TYPE, data, sizeof data, numnodes() - 1, 0);
        relcube("");
    }
    getcube("", argv[argc - 1], "", 0);
    load("node", -1, 0);
    waitall(-1, -1);
    (void)be_a_node;
#elif defined CONTROLLER
    nx_initve_rect("", -1, strtol(argv[1], NULL, 10), strtol(argv[2], NULL, 10), "", &argc, argv);
    nx_nfork(NULL, -1, 0, NULL) ? (void)nx_waitall() : be_a_node();
#else
    (void)argc;
    (void)argv;
    be_a_node();
#endif
    return 0;
}
