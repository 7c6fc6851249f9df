/* Broadcast and global operations, from a barrier until the last node is done. */
#include <cube.h>
#include <stdlib.h>

#include "calibration/probes/probe.h"
#include "kernels/program/program.h"

typedef struct {
    long bytes;
    long *piece_bytes; /* equal shares of `bytes`, one for each node */
    double *values;
    double *work;
} operands;

static void barrier(const operands *self)
{
    (void)self;
    gsync();
}

static void broadcast(const operands *self)
{
    if (mynode() == 0) {
        csend(0, self->values, self->bytes, -1, 0);
    } else {
        crecv(0, self->values, self->bytes);
    }
}

static void sum(const operands *self)
{
    gdsum(self->values, self->bytes / (long)sizeof(double), self->work);
}

static void collect(const operands *self)
{
    gcolx(self->values, self->piece_bytes, self->work);
}

static void measure(const char *name, void (*operation)(const operands *), long bytes)
{
    long nodes = numnodes();
    operands self = {
        .bytes = bytes,
        .piece_bytes = program_allocate((size_t)nodes, sizeof(long)),
        .values = program_allocate((size_t)bytes + 1, 1),
        .work = program_allocate((size_t)bytes + 1, 1),
    };
    for (long node = 0; node < nodes; node++) {
        self.piece_bytes[node] = bytes / nodes + (node < bytes % nodes);
    }
    double start = probe_start_together();
    operation(&self);
    double seconds = probe_seconds_since(start);
    probe_keep_quiet(mynode() == nodes - 1, 1); /* the farthest from node 0 */
    seconds = probe_highest(seconds);
    probe_print("%s,%ld,%ld,%.3f\n", name, nodes, bytes, 1e6 * seconds);
    free(self.piece_bytes);
    free(self.values);
    free(self.work);
}

void probe_global(const probe_settings *settings)
{
    probe_print("operation,nodes,bytes,global_us\n");
    measure("gsync", barrier, 0);
    bool one_length = settings->bytes >= 0;
    for (long usual = 8; usual <= (one_length ? 8 : 80000); usual *= 10) {
        long bytes = one_length ? settings->bytes : usual;
        measure("broadcast", broadcast, bytes);
        measure("gdsum", sum, bytes);
        measure("gcolx", collect, bytes);
    }
}
