/* Three classic mistakes, each on 2 nodes or more: mistakes type|early|race */
#include <cube.h>
#include <stdio.h>
#include <string.h>

static long values[4];

static void wrong_type(void)
{
    if (mynode() == 0) {
        crecv(2, values, sizeof values);
    } else {
        csend(1, values, sizeof values, 0, 0);
    }
}

static void read_early(void)
{
    if (mynode() == 0) {
        long id = irecv(1, values, sizeof values);
        printf("got %ld\n", values[0]);
        msgwait(id);
    } else if (mynode() == 1) {
        values[0] = 42;
        csend(1, values, sizeof values, 0, 0);
    }
}

static void race(void)
{
    values[0] = mynode();
    if (mynode() != 0) {
        csend(1, values, sizeof values, 0, 0);
    }
    for (long node = 1; mynode() == 0 && node < numnodes(); node++) {
        crecv(1, values, sizeof values);
        printf("node %ld has %ld\n", node, values[0]);
    }
}

int main(int argc, char **argv)
{
    const char *which = argc == 2 ? argv[1] : "";
    if (strcmp(which, "type") == 0) {
        wrong_type();
    } else if (strcmp(which, "early") == 0) {
        read_early();
    } else if (strcmp(which, "race") == 0) {
        race();
    } else {
        fputs("usage: mistakes type|early|race\n", stderr);
        return 2;
    }
    return 0;
}
