/* How `auto` chooses. Waits for channels depend on the network and on a microsecond here or there,
 * and no formula follows them. So the strategies are timed, on the caller's lengths. The estimates
 * of choose.c say which goes first, and serve alone while lengths change too fast for races. */
#include <cube.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/gossip/choose.h"
#include "kernels/gossip/failure.h"
#include "kernels/gossip/measure.h"
#include "kernels/gossip/plan.h"

/* A time that is this near to the least possible ends the race. */
#define NEAR_ENOUGH 1.03

/* Of a start-up: the least that each further message is taken to cost, however well they overlap.
 */
#define LEAST_SHARE 0.4

enum {
    RUNS_BETWEEN_RACES = 500,
    TIMED_PASSES = 16,
    MOST_PASSES = 4096
};

typedef struct {
    const gossip *plan;
    char *all;
    double pass_seconds; /* of `idle` */
    double notice;       /* the time in which all nodes learn when to start */
} race;

static double highest(double value)
{
    double work;
    gdhigh(&value, 1, &work);
    return value;
}

/* It only spares readings of the clock, so no harm is done if a compiler leaves it out. */
static void idle(long passes)
{
    double unused = 1;
    for (long i = 0; i < passes; i++) {
        unused = 1 / unused;
    }
    (void)unused;
}

/* NX has no sleep. The last loop is short, so that all nodes leave it at nearly one moment. Where
 * computing takes no time, it would never end. */
static void spin_until(const race *self, double moment)
{
    if (self->pass_seconds <= 0) {
        return;
    }
    for (double passes; (passes = (moment - dclock()) / self->pass_seconds) > TIMED_PASSES;) {
        idle(passes < MOST_PASSES ? (long)passes / 2 : MOST_PASSES / 2);
    }
    while (dclock() < moment) {
    }
}

/* Stands in for the caller's work. */
static void work(void *context, long first, long count)
{
    const race *self = context;
    const gossip *plan = self->plan;
    spin_until(self,
               dclock() + (double)gossip_bytes(&plan->round, first, count) * plan->work_per_byte);
}

/* `best` is the time to beat, or 0. */
static double time_of(race *self, const gossip_strategy *strategy, double best)
{
    const gossip *plan = self->plan;
    gossip_work callback = plan->rehearsal           ? plan->rehearsal
                           : plan->work_per_byte > 0 ? work
                                                     : NULL;
    void *context = plan->rehearsal ? plan->rehearsal_context : self;
    gossip *heat = gossip_create(strategy->name);
    gossip_set_lengths(heat, plan->lengths);
    double start = highest(dclock()) + self->notice;
    spin_until(self, start);
    gossip_run(heat, self->all, callback, context);
    double end = dclock();
    gossip_destroy(heat);
    /* The next global operation must not get in the way of nodes that are still running. */
    spin_until(self, best > 0 ? start + best : 2 * end - start);
    return highest(end) - start;
}

/* Some node must take in all the other pieces, and the slowest must work on all. */
static double least_possible(const gossip *plan, const gossip_costs *costs)
{
    const gossip_round *round = &plan->round;
    double total = (double)round->offsets[round->nodes];
    double flow = costs->all_ports ? 0 : total - total / (double)round->nodes;
    double work_seconds = total * plan->raced_work_per_byte;
    return flow * costs->per_byte > work_seconds ? flow * costs->per_byte : work_seconds;
}

/* Whether it has a message for each piece. */
static bool sends_to_each(const gossip_strategy *strategy)
{
    return strstr("ring bidirectional direct naive segmented snake", strategy->name);
}

static const gossip_strategy *hold_race(const gossip *plan, const gossip_costs *costs,
                                        const gossip_strategy *favourite)
{
    long nodes = plan->round.nodes;
    race self = {plan, gossip_pages(plan->offsets[nodes]), 0, 0};
    double before = dclock();
    idle(TIMED_PASSES);
    self.pass_seconds = (dclock() - before) / TIMED_PASSES;
    before = highest(dclock());
    self.notice = 2 * (highest(dclock()) - before);

    double enough = NEAR_ENOUGH * least_possible(plan, costs);
    const gossip_strategy *winner = favourite;
    double best = time_of(&self, favourite, 0);
    for (const gossip_strategy *it = gossip_itself.strategies; it->run && best > enough; it++) {
        if (it != favourite && gossip_applies(it, nodes) &&
            !(sends_to_each(it) &&
              LEAST_SHARE * costs->short_startup * (double)(nodes - 1) > best &&
              plan->offsets[nodes] > plan->largest)) {
            double seconds = time_of(&self, it, best);
            winner = seconds < best ? it : winner;
            best = seconds < best ? seconds : best;
        }
    }
    free(self.all);
    return winner;
}

static bool is_near(long bytes, long other)
{
    return labs(bytes - other) <= other / 8;
}

const gossip_strategy *gossip_race(gossip *self)
{
    const gossip_round *round = &self->round;
    long total = round->offsets[round->nodes];
    if (self->has_costs) {
        return gossip_choose(round, &self->costs, self->work_per_byte);
    }
    if (self->winner && is_near(total, self->raced_total) &&
        is_near(self->largest, self->raced_largest)) {
        return self->winner;
    }
    const gossip_costs *costs = gossip_measured_costs();
    if (self->winner && self->runs < RUNS_BETWEEN_RACES) {
        return gossip_choose(round, costs, self->raced_work_per_byte);
    }
    self->raced_work_per_byte = highest(self->work_per_byte);
    self->winner = hold_race(self, costs, gossip_choose(round, costs, self->raced_work_per_byte));
    self->raced_total = total;
    self->raced_largest = self->largest;
    self->runs = 0;
    return self->winner;
}
