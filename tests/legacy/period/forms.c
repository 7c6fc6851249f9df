/* Forms that period compilers took and GCC does not. */
#include <math.h>
#include <stdio.h>
#include "forms.h"

#define field2 22
#define TWO_LINES 1 /* the lines below
                       keep their numbers */

FILE *report = stdout, *unset;
struct { char *name; FILE *stream; } streams[] = {{"in", stdin}, {"out", stdout}};
static int errno = 7;
enum size { SMALL, HUGE };

early(n, where)
int n;
char *where;
{
    static int twice(), calls, *last();
    static double half();

    total += n;
    seen[1] = ++calls;
    return twice(n) + *last() + (int) (4 * half(1.0));
}

static int total = 100, spare;
static int seen[3];
static int twice(n) { return 2 * n; }
static int *last() { static int calls = 1000; return &calls; }
static double half(x) double x; { return x / 2; }

restrict(fine) { int inline = fine / 2, asm = 1, typeof = 2; return inline + asm + typeof; }

key(c)
{
    switch (c) {
    case CONTROL(D): return 1;
    case CONTROL(z): return 2;
    }
    return 0;
}

say(text)
char *text;
{
    static FILE *to = stdout;

    fprintf(to, "%s\n", text);
}

main()
{
    int field1 = 11, words[4], i;
    char *p = (char *) words;
    struct { char *next; } cursor, *c = &cursor;

    if (mynode() == 1) {
        crecv(5, p, 0);
        fprintf(report, "node 1 at line %d\n", __LINE__);
        if (getenv("HANG"))
            crecv(6, p, 0);
        exit(0);
    }
    SHOW(field1);
    printf("%d %d %d %d\n", FIELD(1), FIELD(2), key(4), key(26));
    say(GREET("there"));
    i = early(3, "");
    fprintf(streams[1].stream, "%d %d %d %d\n", i, total, seen[1], streams[0].stream == stdin);
    printf("%d %d %d\n", errno, HUGE, restrict(10));

    *((int *) p)++ = 5; *((int *) p) = 6;
    (int *) p += 2;
    c->next = p;
    *--((int *) c->next) = 7;
    printf("%d %d %d %d\n", words[0], words[1], words[2], (int) (p - (char *) words));
    csend(5, p, 0, 1, 0);
}
