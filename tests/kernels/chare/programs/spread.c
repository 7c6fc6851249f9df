/* A sparse tree of chares that hop between nodes, so that the cube often looks idle while work is
 * on its way. Prints how many ran before the kernel found it quiet. */
#include <chare.h>
#include <cube.h>
#include <stdio.h>

enum {
    HOPS = 12,
    HOPS_TO_A_FORK = 4
};

static long ran;

static void hop(void *data, void *message)
{
    (void)data;
    chare_free(message);
    ran++;
    int depth = chare_self_depth();
    int children = depth == HOPS ? 0 : 1 + (depth % HOPS_TO_A_FORK == 1);
    for (int child = 0; child < children; child++) {
        chare_create_on((int)((mynode() * 5 + depth + child * 3 + 1) % numnodes()), 0, NULL);
    }
    chare_end();
}

int main(int argc, char **argv)
{
    static chare_entry *const ENTRIES[] = {hop};
    static const chare_type TYPES[] = {{"hop", 0, ENTRIES, 1}};
    int status = chare_run(&(chare_program){TYPES, 1, NULL, 0}, argc, argv);
    gisum(&ran, 1, &(long){0});
    if (mynode() == 0) {
        printf("%ld ran\n", ran);
    }
    return status;
}
