/* Messages between two nodes of an idle machine, of which one is node 0. */
#include <cube.h>
#include <stdlib.h>

#include "calibration/probes/probe.h"
#include "kernels/program/program.h"
#include "kernels/wiring/wiring.h"

enum {
    DATA_TYPE,
    READY_TYPE,
    REPLY_TYPE
};

enum {
    MOST_DISTANCES = 13
};

/* Dense where start-up and hops are most of the time, since that is where they can be fitted. */
static const long LENGTHS[] = {
    0,   4,   8,   16,  24,  32,  40,  48,  56,  64,  72,  80,  88,   96,   100,  101,   104,
    112, 120, 128, 136, 144, 152, 160, 168, 176, 184, 192, 200, 208,  216,  224,  232,   240,
    248, 256, 288, 320, 352, 384, 416, 448, 480, 512, 640, 768, 1000, 2000, 4000, 10000, 100000};

typedef struct {
    long partner;
    long bytes;
    long repeats;
    char *out;
    char *in;
} trial;

/* Both nodes run it. On node 0 it returns the seconds for one operation. */
typedef double pair_timer(const trial *self);

/* Node 0 leaves last, so its partner is waiting when the clock starts. */
static void meet(const trial *self)
{
    if (mynode() == 0) {
        csendrecv(READY_TYPE, NULL, 0, self->partner, 0, READY_TYPE, NULL, 0);
    } else {
        crecv(READY_TYPE, NULL, 0);
        csend(READY_TYPE, NULL, 0, self->partner, 0);
    }
}

static void do_nothing(void)
{
}

/* What a loop of two calls costs by itself. */
static double loop_seconds(long repeats)
{
    double start = dclock();
    for (long i = 0; i < repeats; i++) {
        do_nothing();
        do_nothing();
    }
    return probe_seconds_since(start);
}

static double time_one_way(const trial *self)
{
    const trial local = *self;
    meet(self);
    if (mynode() != 0) {
        for (long i = 0; i < local.repeats; i++) {
            crecv(DATA_TYPE, local.in, local.bytes);
            csend(DATA_TYPE, local.out, local.bytes, local.partner, 0);
        }
        return 0;
    }
    double start = dclock();
    for (long i = 0; i < local.repeats; i++) {
        csend(DATA_TYPE, local.out, local.bytes, local.partner, 0);
        crecv(DATA_TYPE, local.in, local.bytes);
    }
    double seconds = probe_seconds_since(start);
    return (seconds - loop_seconds(local.repeats)) / (double)(2 * local.repeats);
}

/* A forced message that finds no receive is lost, so all are posted beforehand. */
static double time_forced(const trial *self)
{
    static long ids[PROBE_MOST_REPEATS];
    for (long i = 0; i < self->repeats; i++) {
        ids[i] = irecv(FORCE_TYPE, self->in, self->bytes);
    }
    meet(self);
    bool leads = mynode() == 0;
    double start = dclock();
    for (long i = 0; i < self->repeats; i++) {
        if (!leads) {
            msgwait(ids[i]);
        }
        csend(FORCE_TYPE, self->out, self->bytes, self->partner, 0);
        if (leads) {
            msgwait(ids[i]);
        }
    }
    return probe_seconds_since(start) / (double)(2 * self->repeats);
}

/* The first exchange brings the two into step. */
static double time_exchange(const trial *self)
{
    meet(self);
    double start = 0;
    for (long i = -1; i < self->repeats; i++) {
        if (i == 0) {
            start = dclock();
        }
        csendrecv(DATA_TYPE, self->out, self->bytes, self->partner, 0, DATA_TYPE, self->in,
                  self->bytes);
    }
    return probe_seconds_since(start) / (double)self->repeats;
}

static trial serving;

static void serve(long type, long count, long node, long pid)
{
    csend(REPLY_TYPE, serving.out, count, node, pid);
    if (--serving.repeats > 0) {
        hrecv(type, serving.in, serving.bytes, serve);
    }
}

static double time_handler(const trial *self)
{
    if (mynode() != 0) {
        serving = *self;
        hrecv(DATA_TYPE, self->in, self->bytes, serve);
    }
    meet(self);
    double start = dclock();
    for (long i = 0; mynode() == 0 && i < self->repeats; i++) {
        csendrecv(DATA_TYPE, self->out, self->bytes, self->partner, 0, REPLY_TYPE, self->in,
                  self->bytes);
    }
    double seconds = probe_seconds_since(start) / (double)self->repeats;
    meet(self);
    return seconds;
}

static void measure(pair_timer *timer, long far, long hops, long bytes, long repeats)
{
    trial self = {
        .partner = mynode() == 0 ? far : 0,
        .bytes = bytes,
        .repeats = repeats,
        .out = program_allocate((size_t)bytes + 1, 1),
        .in = program_allocate((size_t)bytes + 1, 1),
    };
    probe_print("%ld,%ld,%.4f\n", bytes, hops, 1e6 * timer(&self));
    free(self.out);
    free(self.in);
}

/* A node that is `hops` from node 0, or -1. Where routes wrap, they go half way at most. */
static long node_at(wiring machine, long hops)
{
    if (!machine.columns) {
        return 1L << hops <= machine.nodes ? (1L << hops) - 1 : -1;
    }
    long east = machine.wraps ? machine.columns / 2 : machine.columns - 1;
    long south = hops > east ? hops - east : 0;
    long node = south * machine.columns + hops - south;
    return node < machine.nodes && (!machine.wraps || 2 * south <= wiring_full_rows(machine)) ? node
                                                                                              : -1;
}

static void tabulate(const probe_settings *settings, pair_timer *timer, const char *column)
{
    probe_print("bytes,hops,%s\n", column);
    bool one_length = settings->bytes >= 0;
    size_t count = one_length ? 1 : sizeof LENGTHS / sizeof *LENGTHS;
    wiring machine = wiring_of_machine();
    long most = 1;
    while (node_at(machine, most + 1) >= 0) {
        most++;
    }
    long distances = most < MOST_DISTANCES ? most : MOST_DISTANCES;
    for (long step = 0; step < distances; step++) {
        long hops = step ? 1 + step * (most - 1) / (distances - 1) : 1;
        long far = node_at(machine, hops);
        bool takes_part = mynode() == 0 || mynode() == far;
        for (size_t i = 0; takes_part && i < count; i++) {
            measure(timer, far, hops, one_length ? settings->bytes : LENGTHS[i], settings->repeats);
        }
    }
}

void probe_pingpong(const probe_settings *settings)
{
    tabulate(settings, time_one_way, "microseconds");
}

/* The other tables name their column differently, so that `nxlab calibrate` refuses them. */
void probe_forced(const probe_settings *settings)
{
    tabulate(settings, time_forced, "forced_us");
}

void probe_exchange(const probe_settings *settings)
{
    tabulate(settings, time_exchange, "exchange_us");
}

void probe_handler(const probe_settings *settings)
{
    tabulate(settings, time_handler, "round_trip_us");
}
