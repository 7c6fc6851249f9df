/* Stands in for NX in a plain process. */
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>

long mynode(void)
{
    const char *number = getenv("NODE");
    return number ? strtol(number, NULL, 10) : 0;
}

void gsync(void)
{
    fflush(stdout);
}
