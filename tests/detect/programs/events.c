/* Prints each start of the program, and each node event that a node hears within a second. */
#include <nx.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    static const char *const names[] = {[NX_EVENT_RECLAIMED] = "reclaimed",
                                        [NX_EVENT_AVAILABLE] = "available",
                                        [NX_EVENT_CRASHED] = "crashed"};
    static int starts;
    printf("%.1f node %ld: start %d\n", dclock(), mynode(), ++starts);
    while (dclock() < 1) {
        usleep(1000);
        while (iprobe(NX_EVENT_TYPE)) {
            int32_t event[2];
            crecv(NX_EVENT_TYPE, event, sizeof event);
            printf("%.1f node %ld: %d %s%s\n", dclock(), mynode(), event[1], names[event[0]],
                   infonode() == myhost() ? "" : ", but not from the host");
        }
    }
    return 0;
}
