/* Node 0 broadcasts. Then all add up their numbers, and how many of them heard it. */
#include <cube.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    if (mynode() == 0) {
        csend(1, "", 0, -1, 0);
    }
    sleep(1);
    long sums[2] = {mynode(), iprobe(1)};
    long work[2];
    gisum(sums, 2, work);
    if (mynode() == 0) {
        printf("sum %ld, and %ld heard the broadcast\n", sums[0], sums[1]);
    }
    return 0;
}
