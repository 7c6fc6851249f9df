/* Old C, with its own ideas of how the library is declared. */
int mynode(void);
extern char *sprintf();
#include <stdio.h>
#include <stdlib.h>
#include <math.h>
#include <cube.h>
#include <varargs.h>
#include "habits.h"

extern int numnodes(), load();
extern long infocount(), csend();
extern int errno;
extern char *malloc(), *sys_errlist[];
extern void late();
int led;

static double add(va_alist)
va_dcl
{
    va_list list;
    double sum = 0;
    int count;

    va_start(list);
    for (count = va_arg(list, int); count > 0; count--)
        sum += va_arg(list, double);
    va_end(list);
    return sum;
}

say(format, va_alist)
char *format;
va_dcl
{
    va_list list;

    va_start(list);
    if (mynode() == 0)
        _doprnt(format, list, stdout);
    va_end(list);
}

rename(old, new, extra)
{
    return old + new + extra;
}

void main(argc, argv)
char **argv;
{
    char *text = malloc(40), *literal = "literal";
    int ints[3], int_work[3], rows = 0;
    long longs[3], long_work[3];
    int i;
    esize_t ticks;

    for (i = 0; i < 3; i++)
        ints[i] = longs[i] = -i - mynode();
    gisum(ints, 3, int_work);
    gisum(longs, 3, long_work);
    say("ints %d %d %d, longs %ld %ld %ld\n", ints[0], ints[1], ints[2], longs[0], longs[1],
        longs[2]);
    say("varargs %g %s\n", add(10, 1., 2., 3., 4., 5., 6., 7., 8., 9., 10.), "too");
    fopen("no/such/file", "r");
    i = errno;
    say("errno %s\n", sys_errlist[i]);
    getline(literal, 7);
    sprintf(text, "%s on %d nodes", literal, numnodes());
    say("%s\n", text);
    cfree(text);
    say("huge %d, rename %d\n", HUGE > 1e38, rename(1, 2, 3));
    sleep(500);
    hwclock(&ticks);
    say("ticks %d %d\n", ticks.shigh, ticks.slow / 10000000);
    fill();
    say("header %d %g\n", shared, table[3]);
    mypart(&rows);
    say("own %d %d %d %d\n", rows, myhost(), load(2), led + own_memalign());
    late();
    unannounced();
}

getline(line, limit)
char *line;
{
    line[0] = 'L';
    return limit;
}

static void late()
{
    say("extern, then static\n");
}

static unannounced()
{
    say("implicit, then static\n");
}
