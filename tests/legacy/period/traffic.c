/* How period programs pass messages, wait and end. The argument picks the habit. */
#include <nx.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

char out[200000], in[200000];
int me, flag, request;

swap()
{
    memset(out, 'a' + me, sizeof out);
    csend(1, out, sizeof out, me ^ 1, 0);
    crecv(1, in, sizeof in);
    gsync();
    if (me == 0)
        printf("swapped %c %ld\n", in[sizeof in - 1], infocount());
}

raise_flag(type, count, node, pid)
long type, count, node, pid;
{
    flag = type;
}

/* Node 1 sends each second, and node 0 spins in a different way each time. */
spin()
{
    int type;
    long id;

    if (me == 1)
        for (type = 1; type <= 3; type++) {
            sleep(1);
            csend(type, out, 4, 0, 0);
        }
    if (me != 0)
        return;
    while (!iprobe(1))
        ;
    printf("iprobe %.2f\n", dclock());
    id = irecv(2, in, 4);
    while (!msgdone(id))
        ;
    printf("msgdone %.2f\n", dclock());
    hrecv(3, in, 4, raise_flag);
    while (!flag)
        ;
    printf("flag %.2f\n", dclock());
    while (mclock() < 4000)
        ;
    printf("mclock %.2f\n", dclock());
}

answer(type, count, node, pid)
{
    csend(9, &request, sizeof request, node, 0);
}

/* Node 0 only computes, in one long counted loop, while node 1 asks it a question. */
serve()
{
    double sum = 0, start;
    int i;

    if (me == 0) {
        hrecv(8, &request, sizeof request, answer);
        for (i = 0; i < 1000000; i++)
            sum += i * 0.5;
        printf("%.0f\n", sum);
    } else if (me == 1) {
        usleep(20000);
        start = dclock();
        csendrecv(8, &me, sizeof me, 0, 0, 9, &i, sizeof i);
        printf("%.1f\n", 1e6 * (dclock() - start));
    }
}

oddities()
{
    long id;

    if (me == 0) {
        id = _csend(1, out, 4, 99, 0);
        printf("underscore %ld %d %ld\n", id, errno != 0, _csend(7, (char *)1, 0, 1, 0));
        csend(2, out, 8, 1, 0);
        gsync();
        csend(FORCE_TYPE + 5, out, 5000, 1, 0);
    } else if (me == 1) {
        id = irecv(FORCE_TYPE + 5, in, sizeof in);
        gsync();
        msgwait(id);
        printf("force %ld\n", infocount());
        crecvx(0x80000007, in, 8, -1, -1, msginfo);
        printf("mask %ld\n", msginfo[0]);
        crecv(-1, (char *)3, 0);
        printf("empty %ld %ld\n", infotype(), infocount());
    }
}

leave()
{
    sleep(me);
    printf("node %d leaves\n", me);
    if (me % 2 == 0)
        exit(0);
}

ask()
{
    int value;

    if (me == 0)
        printf("How many? ");
    else
        sleep(me);
    if (scanf("%d", &value) == 1)
        printf("node %d read %d\n", me, value);
    else
        printf("node %d is at the end\n", me);
}

main(argc, argv)
char **argv;
{
    static struct {
        char *name;
        int (*run)();
    } habits[] = {"swap", swap, "spin", spin, "serve", serve, "oddities", oddities,
                  "leave", leave, "ask", ask};
    int i = 0;

    me = mynode();
    while (strcmp(habits[i].name, argv[1]))
        i++;
    (*habits[i].run)();
}
