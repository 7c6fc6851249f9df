/* On four nodes, a message for each way to go astray. Its type says which. The fault script drops
 * type 1, crashes node 3 at 5 ms, and reclaims node 1 at 6 ms. */
#include <cube.h>

static char buffer[1000];

static void compute_until(double seconds)
{
    while (dclock() < seconds) {
    }
}

static void send_all(void)
{
    csend(1, buffer, 11, 1, 0); /* dropped */
    csend(2, buffer, 12, 1, 0); /* late */
    csend(3, buffer, 13, 1, 0); /* ignored */
    csend(FORCE_TYPE, buffer, 14, 1, 0);
    csend(5, buffer, 15, 1, 0); /* flushed */
    csend(6, buffer, 16, 2, 0); /* cleared */
    compute_until(0.004);
    killcube(2, 0);
    compute_until(0.008);
    csend(7, buffer, 17, 2, 0);   /* to the killed */
    csend(8, buffer, 1000, 3, 0); /* to the crashed */
    csend(9, buffer, 19, 1, 0);   /* prompt */
}

int main(void)
{
    if (mynode() == 0) {
        send_all();
    } else if (mynode() == 1) {
        compute_until(0.003);
        crecv(2, buffer, sizeof buffer);
        flushmsg(5, 1, 0);
        crecv(9, buffer, sizeof buffer);
        compute_until(0.012);
    } else {
        crecv(99, buffer, sizeof buffer);
    }
    return 0;
}
