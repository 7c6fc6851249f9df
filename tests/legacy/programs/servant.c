/* A node that does what the host says. */
#include "tests/legacy/programs/servant.h"

#include <cube.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    static int reports;
    for (;;) {
        int value = 0;
        crecv(-1, &value, sizeof value);
        if (infotype() == SERVANT_EXIT) {
            return (int)sleep((unsigned)value);
        }
        if (infotype() == SERVANT_ABORT) {
            killcube(-1, -1);
        }
        if (infotype() == SERVANT_SPIN) {
            for (;;) {
            }
        }
        servant_report report = {argv[argc - 1][0], (int)numnodes(), value, reports++};
        csend(SERVANT_REPORT, &report, sizeof report, myhost(), value);
    }
}
