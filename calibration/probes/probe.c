#include "calibration/probes/probe.h"

#include <cube.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    CLOCK_TYPE = 100,
    DONE_TYPE,
    RELEASE_TYPE
};

/* Real nodes' clocks start at different moments. Node 0 invites each node in turn, and reads its
 * own clock half-way through that node's round trip. */
static double clock_lead_over_node_0(void)
{
    double reading = 0;
    if (mynode() == 0) {
        for (long node = 1; node < numnodes(); node++) {
            csend(CLOCK_TYPE, NULL, 0, node, 0);
            crecv(CLOCK_TYPE, &reading, sizeof reading);
            reading = dclock();
            csend(CLOCK_TYPE, &reading, sizeof reading, node, 0);
        }
        return 0;
    }
    crecv(CLOCK_TYPE, NULL, 0);
    double before = dclock();
    csend(CLOCK_TYPE, &reading, sizeof reading, 0, 0);
    crecv(CLOCK_TYPE, &reading, sizeof reading);
    return (before + dclock()) / 2 - reading;
}

double probe_highest(double value)
{
    double work;
    gdhigh(&value, 1, &work);
    return value;
}

/* A barrier would not do: nodes leave it up to a start-up apart for each dimension. */
double probe_start_together(void)
{
    static bool aligned;
    static double lead;
    if (!aligned) {
        lead = clock_lead_over_node_0();
        aligned = true;
    }
    double first = probe_highest(dclock() - lead);
    double second = probe_highest(dclock() - lead);
    double start = lead + second + 1.5 * (second - first);
    while (dclock() < start) {
    }
    return start;
}

double probe_seconds_since(double start)
{
    double end = dclock();
    return (end - start) - (dclock() - end);
}

void probe_keep_quiet(bool awaited, long awaited_count)
{
    if (mynode() != 0) {
        if (awaited) {
            csend(DONE_TYPE, NULL, 0, 0, 0);
        }
        crecv(RELEASE_TYPE, NULL, 0);
        return;
    }
    for (long i = 0; i < awaited_count; i++) {
        crecv(DONE_TYPE, NULL, 0);
    }
    csend(RELEASE_TYPE, NULL, 0, -1, 0);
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
