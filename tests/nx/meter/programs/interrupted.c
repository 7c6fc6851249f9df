/* Node 0 runs loops of several shapes. During each, node 1 sends a message, and the handler
 * prints how many microseconds after the sending it ran. */
#include <cube.h>
#include <stdio.h>
#include <unistd.h>

static double sent, values[1000];
static int flag;

static void handler(long type, long count, long node, long pid)
{
    (void)count, (void)node, (void)pid;
    printf("%ld %.3f\n", type, 1e6 * (dclock() - sent));
    flag = 1;
}

static void plain_flag(void)
{
    while (!flag) {
    }
}

static void long_count(void)
{
    for (int i = 0; i < 100000; i++) {
        values[i % 1000] += i;
    }
}

static void short_counts(void)
{
    for (int pass = 0; pass < 100; pass++) {
        for (int i = 999; i >= 0; i -= 2) {
            values[i] *= 0.5;
        }
    }
}

static void long_search(void)
{
    static const char *volatile found;
    static char text[100000];
    text[sizeof text - 1] = 1;
    const char *next = text;
    while (!*next) {
        next++;
    }
    found = next;
}

static void tangle(void)
{
    if (values[0] > 0) {
        goto middle;
    }
top:
    values[1]++;
middle:
    if (!flag) {
        goto top;
    }
}

static void branch_out(int depth)
{
    if (depth > 0 && !flag) {
        branch_out(depth - 1);
        branch_out(depth - 1);
    }
}

static void recursion(void)
{
    branch_out(60);
}

int main(void)
{
    void (*const loops[])(void) = {plain_flag,  long_count, short_counts,
                                   long_search, tangle,     recursion};
    for (long type = 0; type < 6; type++) {
        gsync();
        if (mynode() == 0) {
            flag = 0;
            hrecv(type, &sent, sizeof sent, handler);
            loops[type]();
        } else {
            usleep(5000);
            sent = dclock();
            csend(type, &sent, sizeof sent, 0, 0);
        }
    }
    return 0;
}
