/* Each candidate's time is estimated from start-ups, bytes and the caller's work. The estimates
 * leave out waits for channels, which is why `naive` and `tree` are no candidates. */
#include "kernels/gossip/choose.h"

#include <cube.h>
#include <math.h>

/* The share of a one-trip start-up that each of the two processors spends. */
#define PROCESSOR_SHARE 0.4

/* Of the time that bytes take on the wire. Both are fitted to runs on the ipsc860 profile. */
#define DRIFT_SHARE 0.25
#define PACKING_SHARE 0.05

typedef struct {
    const gossip_round *round;
    const gossip_costs *costs;
    double work;     /* for each byte */
    double handling; /* one processor's time to send or to receive a message */
    double wire;     /* the rest of a one-trip start-up, for which the ports are held */
    double total;
    double largest;
    double others; /* how many nodes but one */
} problem;

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double startup(const problem *self, double bytes)
{
    const gossip_costs *costs = self->costs;
    return bytes <= (double)costs->short_limit_bytes ? costs->short_startup : costs->long_startup;
}

static double transfer(const problem *self, double bytes)
{
    return startup(self, bytes) + bytes * self->costs->per_byte;
}

/* A step that takes `alone` without work, in which the node also sends or receives `messages`. */
static double step(const problem *self, double alone, double messages, double bytes_worked)
{
    return larger(alone, messages * self->handling + bytes_worked * self->work);
}

/* The most that `count` neighbouring nodes are likely to hold. */
static double held_by(const problem *self, long count)
{
    return self->largest + (double)(count - 1) * (self->total - self->largest) / self->others;
}

static double by_overlap(const problem *self)
{
    long nodes = self->round->nodes;
    double seconds = 0;
    double latest = self->largest;
    for (long span = 1; span < nodes; span += span) {
        double bytes = held_by(self, span < nodes - span ? span : nodes - span);
        seconds += step(self, transfer(self, bytes), 2, latest);
        latest = bytes;
    }
    return seconds + latest * self->work;
}

/* With no work to hide, the plain loop is the shorter. */
static double by_exchange(const problem *self)
{
    return self->work > 0 ? HUGE_VAL : by_overlap(self);
}

/* With unequal pieces the nodes drift apart, and ready messages wait behind data. */
static double by_forced(const problem *self)
{
    long nodes = self->round->nodes;
    double one_trip = self->costs->short_startup;
    double seconds = nodes > 2 ? 3 * self->handling : one_trip;
    double unevenness = self->largest * (double)nodes - self->total;
    seconds +=
        DRIFT_SHARE * (unevenness < self->total ? unevenness : self->total) * self->costs->per_byte;
    double latest = self->largest;
    for (long span = 1; span < nodes; span += span) {
        double bytes = held_by(self, span);
        int readies = (2 * span < nodes) + (4 * span < nodes);
        seconds += step(self, one_trip + bytes * self->costs->per_byte, 2 + readies, latest);
        latest = bytes;
    }
    return seconds + latest * self->work;
}

/* Its circuits are longer than an exchange's, and it packs some of the bytes. */
static double by_bruck(const problem *self)
{
    double steps = (double)nodedim();
    return by_overlap(self) + steps * steps * self->costs->per_hop +
           PACKING_SHARE * self->total * self->costs->per_byte;
}

static double by_ring(const problem *self)
{
    return self->others * step(self, transfer(self, self->largest), 2, self->largest) +
           self->largest * self->work;
}

/* Short of a whole cube a node sits some steps out, but its partners do not. */
static double by_direct(const problem *self)
{
    double mean_hops = (double)nodedim() * (self->others + 1) / 2 / self->others;
    double port =
        self->wire + (mean_hops - 1) * self->costs->per_hop + self->largest * self->costs->per_byte;
    double each =
        step(self, self->costs->all_ports ? port / 2 : port, 2, self->total / (self->others + 1));
    double later_steps = (double)((1L << nodedim()) - 2);
    return transfer(self, self->largest) + later_steps * each + self->largest * self->work;
}

static double by_bidirectional(const problem *self)
{
    double both = self->costs->all_ports ? self->handling : self->largest * self->costs->per_byte;
    double each = step(self, transfer(self, self->largest) + both, 4, 2 * self->largest);
    long steps = self->round->nodes / 2;
    return (double)steps * each + self->largest * self->work;
}

static double by_rotated(const problem *self)
{
    double lanes = (double)nodedim();
    double seconds = self->total * self->work;
    for (long span = 1; span < self->round->nodes; span += span) {
        double bytes = held_by(self, span) / lanes;
        double behind = self->costs->all_ports ? 0 : self->wire + bytes * self->costs->per_byte;
        double alone = transfer(self, bytes) + (lanes - 1) * larger(self->handling, behind);
        seconds += step(self, alone, 2 * lanes, 0);
    }
    return seconds;
}

static const struct {
    const char *name;
    double (*seconds)(const problem *self);
} CANDIDATES[] = {
    {"exchange", by_exchange},
    {"overlap", by_overlap},
    {"forced", by_forced},
    {"bruck", by_bruck},
    {"ring", by_ring},
    {"direct", by_direct},
    {"bidirectional", by_bidirectional},
    {"rotated", by_rotated},
};

const gossip_strategy *gossip_choose(const gossip_round *round, const gossip_costs *costs,
                                     double work_per_byte)
{
    long largest = 0;
    for (long node = 0; node < round->nodes; node++) {
        largest = round->lengths[node] > largest ? round->lengths[node] : largest;
    }
    problem self = {.round = round,
                    .costs = costs,
                    .work = work_per_byte,
                    .handling = PROCESSOR_SHARE * costs->short_startup,
                    .wire = (1 - 2 * PROCESSOR_SHARE) * costs->short_startup,
                    .total = (double)round->offsets[round->nodes],
                    .largest = (double)largest,
                    .others = (double)(round->nodes - 1)};
    const gossip_strategy *best = 0;
    double least = 0;
    for (unsigned i = 0; i < sizeof CANDIDATES / sizeof *CANDIDATES; i++) {
        const gossip_strategy *strategy = gossip_strategy_named(CANDIDATES[i].name);
        if (!strategy->applies || strategy->applies(round->nodes)) {
            double seconds = CANDIDATES[i].seconds(&self);
            if (!best || seconds < least) {
                best = strategy;
                least = seconds;
            }
        }
    }
    return best;
}
