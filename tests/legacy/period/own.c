/* Routines that have the names of NX's and libc's. */
#include <stdlib.h>
#include <malloc.h>
#include "habits.h"

fill()
{
    shared = 11;
    table[3] = 2.5;
}

mypart(rows)
int *rows;
{
    *rows = 21;
}

myhost()
{
    return 22;
}

load(x)
{
    return 21 + x;
}

/* The library's gisum must not come here. */
csend()
{
    abort();
}

char *memalign(alignment, size)
unsigned alignment, size;
{
    static char space[64] = {24};
    return space;
}

own_memalign()
{
    return *memalign(8, 8);
}
