#include "kernels/wiring/wiring.h"

#include <cube.h>
#include <stdlib.h>
#include <string.h>

/* nx_app_rect would not do: it gives a cube a rectangle too, and says nothing of wraps. */
wiring wiring_of_machine(void)
{
    struct cubetable table;
    cubeinfo(&table, 1, 0);
    const char *dash = strchr(table.cubename, '-');
    return (wiring){.nodes = (int)numnodes(),
                    .columns = dash ? (int)strtol(dash + 1, NULL, 10) : 0,
                    .wraps = dash && strncmp(table.cubename, "mesh", strlen("mesh")) != 0};
}
