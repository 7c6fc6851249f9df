#include "kernels/gossip/plan.h"

#include <cube.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

#include "kernels/gossip/failure.h"

/* No node can finish a run before all have begun it, so none gets two runs ahead of another, and
 * two sets of types, used in turn, keep runs apart. The turn is shared by all plans. Scripts and
 * broadcasts do let a node run ahead, so they have other types, and take no turn. */
static long next_type = GOSSIP_FIRST_TYPE;

long gossip_pair_above(void)
{
    const char *text = getenv("NXCUBE_PAIR_ABOVE");
    return text ? strtol(text, NULL, 10) : LONG_MAX;
}

/* Makes ready to run `strategy` on the present lengths. */
static void adopt(const gossip_round *round, const gossip_strategy *strategy)
{
    gossip *self = round->plan;
    bool pairs = strategy->run_paired && round->offsets[round->nodes] > round->pair_above &&
                 self->largest * (int64_t)(round->nodes / 2) > round->pair_above;
    self->run = pairs ? strategy->run_paired : strategy->run;
    if (strategy->prepare) {
        gossip_script_clear(&self->script);
        strategy->prepare(round);
        gossip_script_settle(&self->script);
    }
    self->is_steady = self->run == gossip_follow || self->operation->runs_ahead;
    self->round.type = self->is_steady ? GOSSIP_STEADY_TYPE : next_type;
}

void gossip_use(const gossip_round *round, const char *strategy)
{
    gossip_round other = *round;
    const gossip_strategy *named =
        gossip_strategy_find(round->plan->operation, strategy, other.parameters);
    if (!gossip_applies(named, round->nodes) || !named->run || named == &gossip_own_strategy) {
        gossip_fail("gossip_use: the library has no '%s' for %ld nodes", strategy, round->nodes);
    }
    adopt(&other, named);
}

/* For a plan whose lengths were never set. */
static void run_unprepared(const gossip_round *round)
{
    gossip *self = round->plan;
    next_type = round->type; /* gives back the turn that was taken for it */
    adopt(round, self->strategy);
    gossip_run(self, round->all, round->work, round->context);
}

gossip *gossip_plan_create(const gossip_operation *operation, const char *strategy, long root)
{
    long nodes = numnodes();
    gossip_round round = {
        .me = mynode(), .nodes = nodes, .pair_above = gossip_pair_above(), .root = root};
    const gossip_strategy *named = gossip_strategy_find(operation, strategy, round.parameters);
    if (!gossip_applies(named, nodes)) {
        return NULL;
    }
    gossip *self = round.plan = gossip_present(calloc(1, sizeof *self));
    round.offsets = self->offsets = gossip_present(calloc(2 * (size_t)nodes + 1, sizeof(long)));
    round.lengths = self->lengths = self->offsets + nodes + 1;
    self->round = round;
    self->operation = operation;
    self->automatic = !named->run;
    self->strategy = self->automatic ? gossip_strategy_named("bruck") : named;
    self->run = run_unprepared;
    return self;
}

gossip *gossip_create(const char *strategy)
{
    return gossip_plan_create(&gossip_itself, strategy, 0);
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

void gossip_set_rehearsal(gossip *self, gossip_work work, void *context)
{
    self->rehearsal = work;
    self->rehearsal_context = context;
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
    self->largest = largest;
    if (self->automatic && self->round.nodes > 1) {
        self->strategy = gossip_race(self);
        gossip_use(&self->round, self->strategy->name);
    } else {
        adopt(&self->round, self->strategy);
    }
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
    if (!self->is_steady) {
        self->round.type = next_type;
        next_type = 2 * GOSSIP_FIRST_TYPE + GOSSIP_ROUND_TYPES - next_type;
    }
    self->runs++;
    self->round.all = all;
    self->round.work = work;
    self->round.context = context;
    self->run(&self->round);
}

void gossip_follow(const gossip_round *round)
{
    gossip_script_play(&round->plan->script, round);
}

void *gossip_scratch(const gossip_round *round, long bytes)
{
    gossip *self = round->plan;
    if (!self->scratch || bytes > self->scratch_bytes) {
        free(self->scratch);
        self->scratch = gossip_pages(bytes);
        self->scratch_bytes = bytes;
    }
    return self->scratch;
}

void gossip_destroy(gossip *self)
{
    if (self) {
        gossip_script_clear(&self->script);
        free(self->scratch);
        free(self->offsets);
        free(self);
    }
}
