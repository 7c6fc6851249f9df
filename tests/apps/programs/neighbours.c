/* Prints the nodes that node 0's balancer takes for its neighbours. */
#include <cube.h>
#include <stdio.h>

#include "kernels/chare/balancer.h"

int main(void)
{
    int nodes[CHARE_MAX_NEIGHBOURS];
    int count = chare_balancer_neighbours(nodes);
    for (int i = 0; mynode() == 0 && i < count; i++) {
        printf("%d%c", nodes[i], i + 1 < count ? ' ' : '\n');
    }
    return 0;
}
