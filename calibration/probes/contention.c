/* Bokhari's experiment: several routes at once, against the slowest of the same routes alone. */
#include <cube.h>
#include <stdlib.h>

#include "calibration/probes/probe.h"
#include "kernels/program/program.h"
#include "kernels/wiring/wiring.h"

typedef struct {
    long from;
    long to;
} route;

/* Each of these takes the channel from node 7 to node 15. A smaller cube has the first few. */
static const route SHARING[] = {{7, 15}, {3, 31}, {6, 47},  {1, 63},
                                {5, 79}, {2, 95}, {4, 111}, {0, 127}};

/* Each of these passes through node 0, on channels of its own. */
static const route CROSSING[] = {{1, 2}, {2, 4}, {4, 8}, {8, 16}, {16, 32}, {32, 64}};

static double time_routes(const route *routes, int count, long bytes)
{
    char *buffers = program_allocate(2, (size_t)bytes + 1);
    long receive = -1;
    long destination = -1;
    for (int i = 0; i < count; i++) {
        if (routes[i].to == mynode()) {
            receive = irecv(0, buffers + bytes, bytes);
        }
        if (routes[i].from == mynode()) {
            destination = routes[i].to;
        }
    }
    double start = probe_start_together();
    if (destination >= 0) {
        csend(0, buffers, bytes, destination, 0);
    }
    if (receive >= 0) {
        msgwait(receive);
    }
    double seconds = probe_seconds_since(start);
    free(buffers);
    probe_keep_quiet(receive >= 0, count);
    return probe_highest(seconds);
}

static void tabulate(const char *shared, const route *routes, int most, long bytes)
{
    double alone = 0;
    for (int count = 1; count <= most && routes[count - 1].to < numnodes(); count++) {
        double newest = time_routes(&routes[count - 1], 1, bytes);
        alone = newest > alone ? newest : alone;
        double together = time_routes(routes, count, bytes);
        probe_print("%s,%d,%ld,%.3f,%.3f,%.4f\n", shared, count, bytes, 1e6 * alone, 1e6 * together,
                    together / alone);
    }
}

/* The first row's western nodes each send past the last of them. Then four routes pass straight
 * through the second node of the second row, if no wrap offers a shorter way. */
static void tabulate_mesh(wiring machine, long bytes)
{
    route routes[sizeof SHARING / sizeof *SHARING] = {0};
    long width = machine.columns < machine.nodes ? machine.columns : machine.nodes;
    int count = 0;
    while (count < width / 2 && count < (int)(sizeof routes / sizeof *routes)) {
        count++;
    }
    for (int i = 0; i < count; i++) {
        routes[i] = (route){i, count + i};
    }
    tabulate("channel", routes, count, bytes);
    long side = machine.wraps ? 5 : 3;
    if (width >= side && wiring_full_rows(machine) >= side) {
        const route crossing[] = {
            {width, width + 2}, {1, 2 * width + 1}, {width + 2, width}, {2 * width + 1, 1}};
        tabulate("node", crossing, sizeof crossing / sizeof *crossing, bytes);
    }
}

void probe_contention(const probe_settings *settings)
{
    long bytes = settings->bytes >= 0 ? settings->bytes : 10000;
    probe_print("shared,routes,bytes,alone_us,together_us,slowdown\n");
    wiring machine = wiring_of_machine();
    if (machine.columns) {
        tabulate_mesh(machine, bytes);
        return;
    }
    tabulate("channel", SHARING, sizeof SHARING / sizeof *SHARING, bytes);
    tabulate("node", CROSSING, sizeof CROSSING / sizeof *CROSSING, bytes);
}
