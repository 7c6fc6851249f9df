#include "tests/hypercube/engine/flits.h"

#include <stddef.h>

enum {
    PATIENCE = 1000000 /* ticks in which nothing moves */
};

typedef struct {
    flits_message *message;
    routes_step steps[ROUTES_MOST_STEPS];
    int step_count;
    int passed[ROUTES_MOST_STEPS];     /* flits, by step */
    int64_t served[ROUTES_MOST_STEPS]; /* when the last of them did */
    int owned;                         /* the steps that its header has got */
    int64_t header_ready;              /* when it can ask for the next */
    int64_t first_ready;               /* when its first flit can leave the node */
} worm;

typedef struct {
    const worm *owners[2]; /* by lane */
    int64_t free_at;
    worm *chosen; /* in this tick */
    int chosen_step;
} wire;

typedef struct {
    flits_rules rules;
    wire wires[ROUTES_LINKS];
    worm *worms;
    int moving[FLITS_MOST_MESSAGES];
    int moving_count;
    int64_t now;
    int64_t last_move;
} model;

static const worm **lane_of(model *self, const worm *each, int step)
{
    return &self->wires[each->steps[step].link].owners[each->steps[step].wrapped];
}

static bool is_first_in_line(model *self, const worm *each)
{
    for (int i = 0; i < self->moving_count; i++) {
        const worm *other = &self->worms[self->moving[i]];
        if (other->owned < other->step_count && other->header_ready < each->header_ready &&
            lane_of(self, other, other->owned) == lane_of(self, each, each->owned)) {
            return false;
        }
    }
    return true;
}

static void route_header(model *self, worm *each)
{
    if (each->owned == each->step_count || each->header_ready > self->now) {
        return;
    }
    if (each->owned == 0 || !self->rules.interleaves) {
        const worm **lane = lane_of(self, each, each->owned);
        if (*lane || !is_first_in_line(self, each)) {
            return;
        }
        *lane = each;
    }
    each->first_ready = each->owned ? each->first_ready : self->now + self->rules.setup;
    each->header_ready = INT64_MAX;
    each->owned++;
}

static void ask(model *self, worm *each, int step)
{
    wire *wanted = &self->wires[each->steps[step].link];
    bool has_flit = step ? each->passed[step] < each->passed[step - 1]
                         : each->passed[0] < each->message->flits && each->first_ready <= self->now;
    bool has_room = step + 1 == each->step_count ||
                    each->passed[step] - each->passed[step + 1] < self->rules.buffer_flits;
    if (has_flit && has_room && wanted->free_at <= self->now &&
        (!wanted->chosen || each->served[step] < wanted->chosen->served[wanted->chosen_step])) {
        wanted->chosen = each;
        wanted->chosen_step = step;
    }
}

static void pass_flit(model *self, worm *each, int step)
{
    wire *taken = &self->wires[each->steps[step].link];
    bool is_port = step == 0 || step + 1 == each->step_count;
    taken->chosen = NULL;
    taken->free_at = self->now + (is_port ? self->rules.port_ticks : self->rules.link_ticks);
    each->served[step] = self->last_move = self->now;
    if (++each->passed[step] == 1) {
        bool is_hop = !is_port && step + 2 < each->step_count;
        each->header_ready = self->now + (is_hop ? self->rules.header_ticks : 1);
    }
    if (each->passed[step] == each->message->flits) {
        *lane_of(self, each, step) = NULL;
        each->message->arrived = taken->free_at;
    }
}

/* Every wire chooses from the state at the tick's start, and then the flits move. */
static void tick(model *self)
{
    for (int i = 0; i < self->moving_count; i++) {
        worm *each = &self->worms[self->moving[i]];
        route_header(self, each);
        for (int step = 0; step < each->owned; step++) {
            ask(self, each, step);
        }
    }
    int kept = 0;
    for (int i = 0; i < self->moving_count; i++) {
        worm *each = &self->worms[self->moving[i]];
        for (int step = 0; step < each->owned; step++) {
            if (self->wires[each->steps[step].link].chosen == each) {
                pass_flit(self, each, step);
            }
        }
        self->moving[kept] = self->moving[i];
        kept += each->passed[each->step_count - 1] < each->message->flits;
    }
    self->moving_count = kept;
}

/* Returns when the next message is sent. */
static int64_t send_due(model *self, int count)
{
    int64_t next = INT64_MAX;
    for (int i = 0; i < count; i++) {
        int64_t sent = self->worms[i].message->sent;
        if (sent == self->now) {
            self->moving[self->moving_count++] = i;
            self->last_move = sent;
        }
        next = sent > self->now && sent < next ? sent : next;
    }
    return next;
}

bool flits_play(flits_message *messages, int count, flits_rules rules)
{
    static worm worms[FLITS_MOST_MESSAGES];
    model self = {.rules = rules, .worms = worms};
    for (int i = 0; i < count; i++) {
        worms[i] = (worm){.message = &messages[i], .header_ready = messages[i].sent};
        worms[i].step_count =
            routes_find(rules.machine, messages[i].from, messages[i].to, worms[i].steps);
    }
    for (int64_t next = 0; next < INT64_MAX || self.moving_count; self.now++) {
        if (self.now == next || !self.moving_count) {
            self.now = next;
            next = send_due(&self, count);
        }
        tick(&self);
        if (self.now - self.last_move > PATIENCE) {
            return false;
        }
    }
    return true;
}
