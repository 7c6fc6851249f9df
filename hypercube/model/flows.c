/* How to read this file: a flow that is below its own top rate has a link that limits it. Such a
 * link is full, and gives the same rate, its level, to all that it limits; no flow on it has more.
 * When that holds everywhere, the shares are fair.
 *
 * A start or an end unsettles some links. Settling one moves its level, which can unsettle others,
 * but never at a lower rate than it has touched. So they are settled from the lowest level up, and
 * the work stays among the flows whose rates really change.
 *
 * Rates are whole numbers, so that sums do not drift, and are alike for every word size. */
#include "hypercube/model/flows.h"

#include <assert.h>
#include <stdlib.h>

#include "hypercube/support/blocks.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/queues.h"
#include "hypercube/support/ranking.h"

#define FULL_RATE ((int64_t)1 << 32) /* at `least_beta` */
#define NO_LIMIT ((int64_t)1 << 62)

typedef struct crossing {
    hc_flow *flow;
    struct link *link;
    struct crossing *next; /* on the same link */
    struct crossing **from;
} crossing;

typedef struct link {
    hc_rank unsettled; /* by a rate below which nothing is amiss */
    crossing *first;
    int64_t capacity;
    int64_t load;
    int64_t level;
    int32_t limited; /* how many flows it limits */
    hc_step step;
} link;

struct hc_flow {
    hc_rank end;
    int64_t rate;
    int64_t top_rate;
    link *limit; /* or null */
    hc_time since;
    hc_time remaining; /* from then, at its top rate */
    hc_step bottleneck;
    void *owner;
    size_t bytes;
    int32_t count;
    crossing crossings[];
};

struct hc_flows {
    const hc_topology *topology;
    hc_time least_beta;
    hc_agenda *agenda;
    hc_flows_client client;
    hc_blocks blocks;
    hc_ranking ends;
    hc_ranking unsettled;
    hc_event timer;
    hc_time *timers; /* for when it is on the agenda, the earliest last */
    size_t timer_count;
    size_t timer_room;
    link links[];
};

static int64_t rate_of(const hc_flows *self, hc_time beta)
{
    double rate = (double)FULL_RATE * (double)self->least_beta / (double)beta;
    return rate < (double)NO_LIMIT / 2 ? hc_later(1, (int64_t)rate) : NO_LIMIT / 2;
}

/* `rate` is the lower of a flow's old and new ones. */
static void add_load(hc_flows *self, link *at, int64_t change, int64_t rate)
{
    at->load += change;
    if ((at->limited || at->load > at->capacity) &&
        (!hc_is_ranked(&at->unsettled) || rate < at->unsettled.key)) {
        hc_ranking_set(&self->unsettled, &at->unsettled, rate);
    }
}

static void set_limit(hc_flow *flow, link *limit)
{
    if (flow->limit) {
        flow->limit->limited--;
    }
    if (limit) {
        limit->limited++;
    }
    flow->limit = limit;
}

static void catch_up(hc_flow *flow, hc_time now)
{
    hc_time done = now - flow->since;
    if (done && flow->limit) {
        done = hc_time_round((double)done * (double)flow->rate / (double)flow->top_rate);
        flow->bottleneck = flow->limit->step;
    }
    flow->remaining = hc_later(0, flow->remaining - done);
    flow->since = now;
}

/* Gives `flow` what it can use of the level of `by`. */
static void set_rate(hc_flows *self, hc_flow *flow, link *by, hc_time now)
{
    int64_t old = flow->rate;
    int64_t rate = hc_earlier(by->level, flow->top_rate);
    if (rate == old) {
        return;
    }
    catch_up(flow, now);
    set_limit(flow, rate < flow->top_rate ? by : NULL);
    flow->rate = rate;
    by->load += rate - old;
    for (crossing *each = flow->crossings; each < flow->crossings + flow->count; each++) {
        if (each->link != by) {
            add_load(self, each->link, rate - old, hc_earlier(rate, old));
        }
    }
    hc_time left = flow->remaining;
    if (flow->limit) {
        left = hc_time_round((double)left * (double)flow->top_rate / (double)rate);
    }
    hc_ranking_set(&self->ends, &flow->end, now + left);
}

/* The highest level that a link can give, when flows that are limited elsewhere keep their rates.
 * Each round finds more that cannot use an equal share. */
static int64_t fair_level(const link *self)
{
    for (int64_t level = 0;;) {
        int64_t spare = self->capacity;
        int64_t takers = 0;
        int64_t least = NO_LIMIT;
        for (const crossing *each = self->first; each; each = each->next) {
            int64_t wish = each->flow->limit == self ? each->flow->top_rate : each->flow->rate;
            if (wish <= level) {
                spare -= wish;
            } else {
                takers++;
                least = hc_earlier(least, wish);
            }
        }
        level = takers ? spare / takers : NO_LIMIT;
        if (level < least || !takers) {
            return hc_later(1, level);
        }
    }
}

static void settle(hc_flows *self, hc_time now)
{
    for (hc_rank *first; (first = hc_ranking_first(&self->unsettled));) {
        link *at = HC_OWNER(first, link, unsettled);
        int64_t level = fair_level(at);
        int64_t lowest = at->limited ? hc_earlier(level, at->level) : level;
        hc_ranking_remove(&self->unsettled, first);
        first = hc_ranking_first(&self->unsettled);
        if (first && first->key < lowest && lowest != NO_LIMIT) {
            hc_ranking_set(&self->unsettled, &at->unsettled, lowest);
            continue;
        }
        at->level = level;
        for (const crossing *each = at->first; each; each = each->next) {
            if (each->flow->limit == at || each->flow->rate > level) {
                set_rate(self, each->flow, at, now);
            }
        }
    }
}

/* Links are settled once for all that happens at one time. A timer that has been overtaken stays on
 * the agenda, but never outlasts the flows: a full link has work until the first of them is due. */
static void set_timer(hc_flows *self, hc_time now)
{
    const hc_rank *first = hc_ranking_first(&self->ends);
    if (!first) {
        return;
    }
    hc_time time = hc_ranking_first(&self->unsettled) ? now : first->key;
    if (!self->timer_count || time < self->timers[self->timer_count - 1]) {
        if (self->timer_count == self->timer_room) {
            self->timer_room = 2 * self->timer_room + 8;
            self->timers = hc_reallocate(self->timers, self->timer_room, sizeof *self->timers);
        }
        self->timers[self->timer_count++] = time;
        assert(time >= self->agenda->latest);
        hc_agenda_set_timer(self->agenda, &self->timer, time, hc_order(HC_PHASE_REQUEST, 0, 0) - 1);
    }
}

static void end_flow(hc_flows *self, hc_flow *flow, hc_time now)
{
    catch_up(flow, now);
    set_limit(flow, NULL);
    for (crossing *each = flow->crossings; each < flow->crossings + flow->count; each++) {
        *each->from = each->next;
        if (each->next) {
            each->next->from = each->from;
        }
        add_load(self, each->link, -flow->rate, flow->rate);
    }
    hc_ranking_remove(&self->ends, &flow->end);
    self->client.ended(self->client.context, flow->owner, flow->bottleneck, now);
    hc_blocks_give(&self->blocks, flow, flow->bytes);
}

static void on_timer(void *owner, hc_event *event, hc_time now)
{
    (void)event;
    hc_flows *self = owner;
    self->timer_count--;
    for (hc_rank *first; (first = hc_ranking_first(&self->ends)) && first->key <= now;) {
        end_flow(self, HC_OWNER(first, hc_flow, end), now);
    }
    settle(self, now);
    set_timer(self, now);
}

hc_flows *hc_flows_create(const hc_topology *topology, hc_time least_beta, hc_agenda *agenda,
                          hc_flows_client client)
{
    hc_flows *self = hc_allocate(1, sizeof *self + hc_step_count(topology) * sizeof(link));
    self->topology = topology;
    self->least_beta = hc_later(1, least_beta);
    self->agenda = agenda;
    self->client = client;
    hc_event_init(&self->timer, on_timer, self, HC_GATE_LOOKAHEAD, HC_NOBODY, HC_NOBODY);
    return self;
}

void hc_flows_destroy(hc_flows *self)
{
    if (self) {
        hc_blocks_clear(&self->blocks);
        hc_ranking_free(&self->ends);
        hc_ranking_free(&self->unsettled);
        free(self->timers);
        free(self);
    }
}

hc_flow *hc_flows_prepare(hc_flows *self, void *owner, hc_time duration, hc_time beta,
                          int32_t most_links)
{
    size_t bytes = sizeof(hc_flow) + (size_t)most_links * sizeof(crossing);
    hc_flow *flow = hc_blocks_take(&self->blocks, bytes);
    int64_t rate = rate_of(self, beta);
    *flow = (hc_flow){
        .rate = rate, .top_rate = rate, .remaining = duration, .owner = owner, .bytes = bytes};
    return flow;
}

void hc_flows_cross(hc_flows *self, hc_flow *flow, hc_step step, hc_time beta)
{
    link *at = &self->links[hc_step_index(self->topology, step)];
    if (!at->capacity) {
        at->capacity = rate_of(self, beta);
        at->step = step;
    }
    crossing *added = &flow->crossings[flow->count++];
    *added = (crossing){flow, at, at->first, &at->first};
    if (at->first) {
        at->first->from = &added->next;
    }
    at->first = added;
    add_load(self, at, flow->rate, 0);
}

void hc_flows_start(hc_flows *self, hc_flow *flow, hc_time now)
{
    flow->since = now;
    hc_ranking_set(&self->ends, &flow->end, now + flow->remaining);
    set_timer(self, now);
}
