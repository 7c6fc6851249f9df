/* Three ways to give every node the sum of all nodes' numbers, on a power of two of them. */
#include <cube.h>
#include <stdio.h>

static void at_node_0(double *sum)
{
    double other;
    if (mynode() != 0) {
        csend(1, sum, sizeof *sum, 0, 0);
        crecv(2, sum, sizeof *sum);
        return;
    }
    for (long node = 1; node < numnodes(); node++) {
        crecv(1, &other, sizeof other);
        *sum += other;
    }
    for (long node = 1; node < numnodes(); node++) {
        csend(2, sum, sizeof *sum, node, 0);
    }
}

/* Each dimension has a type of its own, since a quick node's message may come a step early. */
static void by_dimensions(double *sum)
{
    for (long dimension = 0; dimension < nodedim(); dimension++) {
        double other;
        csend(10 + dimension, sum, sizeof *sum, mynode() ^ (1L << dimension), 0);
        crecv(10 + dimension, &other, sizeof other);
        *sum += other;
    }
}

static void by_gdsum(double *sum)
{
    double work;
    gdsum(sum, 1, &work);
}

static void measure(const char *name, void (*add_up)(double *))
{
    double sum = (double)mynode();
    gsync();
    double start = dclock();
    add_up(&sum);
    double seconds = dclock() - start;
    double work;
    gdhigh(&seconds, 1, &work);
    if (mynode() == 0) {
        printf("%s: %.0f in %.0f us\n", name, sum, seconds * 1e6);
    }
}

int main(void)
{
    measure("at node 0", at_node_0);
    measure("by dimensions", by_dimensions);
    measure("gdsum", by_gdsum);
    return 0;
}
