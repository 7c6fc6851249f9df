#include "calibration/probes/probe.h"

#include <cube.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    TIME_TYPE = 100,
    RELEASE_TYPE
};

double probe_start_together(void)
{
    /* Nodes that come to a barrier far apart leave it less so. */
    gsync();
    gsync();
    return dclock();
}

double probe_seconds_since(double start)
{
    double end = dclock();
    return (end - start) - (dclock() - end);
}

double probe_slowest(double seconds)
{
    if (mynode() != 0) {
        csend(TIME_TYPE, &seconds, sizeof seconds, 0, 0);
        crecv(RELEASE_TYPE, NULL, 0);
        return seconds;
    }
    for (long node = 1; node < numnodes(); node++) {
        double other;
        crecv(TIME_TYPE, &other, sizeof other);
        seconds = other > seconds ? other : seconds;
    }
    csend(RELEASE_TYPE, NULL, 0, -1, 0);
    return seconds;
}

void probe_print(const char *format, ...)
{
    if (mynode() == 0) {
        va_list arguments;
        va_start(arguments, format);
        vprintf(format, arguments);
        va_end(arguments);
    }
}
