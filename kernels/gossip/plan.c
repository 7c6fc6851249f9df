#include "kernels/gossip/gossip.h"

#include <cube.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/gossip/choose.h"
#include "kernels/gossip/measure.h"
#include "kernels/gossip/strategies.h"

struct gossip {
    gossip_round round;
    const gossip_strategy *strategy;
    void (*run)(const gossip_round *round); /* one of the strategy's two */
    bool automatic;
    bool has_costs;
    gossip_costs costs;
    double work_per_byte;
    long *offsets;
    long *lengths;
    void *scratch;
    long scratch_bytes;
};

/* No node can finish a run before all have begun it, so none gets two runs ahead of another, and
 * two sets of types, used in turn, keep runs apart. The turn is shared by all plans. */
static long next_type = GOSSIP_FIRST_TYPE;

void gossip_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "node %ld: gossip: ", mynode());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static void *present(void *memory)
{
    if (!memory) {
        gossip_fail("out of memory");
    }
    return memory;
}

long gossip_pair_above(void)
{
    const char *text = getenv("NXCUBE_PAIR_ABOVE");
    return text ? strtol(text, NULL, 10) : LONG_MAX;
}

gossip *gossip_create(const char *strategy)
{
    long nodes = numnodes();
    const gossip_strategy *named = gossip_strategy_named(strategy);
    if (!named || (named->applies && !named->applies(nodes))) {
        return NULL;
    }
    gossip *self = present(calloc(1, sizeof *self));
    self->automatic = !named->run;
    self->strategy = self->automatic ? gossip_strategy_named("bruck") : named;
    self->run = self->strategy->run;
    self->offsets = present(calloc((size_t)nodes + 1, sizeof *self->offsets));
    self->lengths = present(calloc((size_t)nodes, sizeof *self->lengths));
    self->round = (gossip_round){.me = mynode(),
                                 .nodes = nodes,
                                 .offsets = self->offsets,
                                 .lengths = self->lengths,
                                 .plan = self,
                                 .pair_above = gossip_pair_above()};
    return self;
}

void gossip_set_costs(gossip *self, const gossip_costs *costs)
{
    self->costs = *costs;
    self->has_costs = true;
}

void gossip_set_work(gossip *self, double seconds_per_byte)
{
    self->work_per_byte = seconds_per_byte;
}

void gossip_set_lengths(gossip *self, const long *bytes)
{
    long *offsets = self->offsets;
    long *lengths = self->lengths;
    long total = 0;
    long largest = 0;
    for (long node = 0, nodes = self->round.nodes; node < nodes; node++) {
        long length = bytes[node];
        if (length < 0 || length > INT32_MAX - total) {
            gossip_fail("node %ld's piece has %ld bytes; lengths must be 0 or more, and add up to "
                        "less than 2 GiB",
                        node, length);
        }
        total += length;
        largest = length > largest ? length : largest;
        lengths[node] = length;
        offsets[node + 1] = total;
    }
    if (self->automatic && self->round.nodes > 1) {
        const gossip_costs *costs = self->has_costs ? &self->costs : gossip_measured_costs();
        self->strategy = gossip_choose(&self->round, costs, self->work_per_byte);
    }
    const gossip_strategy *strategy = self->strategy;
    bool pairs = strategy->run_paired && total > self->round.pair_above &&
                 largest * (int64_t)(self->round.nodes / 2) > self->round.pair_above;
    self->run = pairs ? strategy->run_paired : strategy->run;
}

long gossip_offset(const gossip *self, long node)
{
    return self->offsets[node];
}

const char *gossip_chosen(const gossip *self)
{
    return self->strategy->name;
}

void gossip_run(gossip *self, void *all, gossip_work work, void *context)
{
    long type = next_type;
    next_type = 2 * GOSSIP_FIRST_TYPE + GOSSIP_ROUND_TYPES - type;
    self->round.type = type;
    self->round.all = all;
    self->round.work = work;
    self->round.context = context;
    self->run(&self->round);
}

bool gossip_pieces_pair_up(const gossip_round *round)
{
    return round->nodes <= GOSSIP_POSTED_NODES &&
           round->offsets[round->nodes] / round->nodes > round->pair_above;
}

void *gossip_scratch(const gossip_round *round, long bytes)
{
    gossip *self = round->plan;
    if (!self->scratch || bytes > self->scratch_bytes) {
        free(self->scratch);
        self->scratch = present(malloc((size_t)bytes + 1));
        self->scratch_bytes = bytes;
    }
    return self->scratch;
}

void gossip_destroy(gossip *self)
{
    if (self) {
        free(self->offsets);
        free(self->lengths);
        free(self->scratch);
        free(self);
    }
}
