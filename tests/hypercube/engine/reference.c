#include "tests/hypercube/engine/reference.h"

/* From 75 us and 136 us to start, 11 us and 33 us a hop, and 30 us at each end. */
static const int64_t WIRE = 15000000;
static const int64_t PER_BYTE = 400000;
static const int64_t HOP = 11000000;
static const int64_t HANDSHAKE = 30500000;

enum {
    SHORT_BYTES = 100,
    FORCE = 1 << 30,
    NONE = -1
};

typedef enum {
    UNPOSTED,
    POSTED,
    REQUESTING,
    UNGRANTED,
    CLAIMING,
    WAITING,
    FLOWING,
    ARRIVED
} stage;

typedef enum {
    DATA,
    REQUEST,
    GRANT
} cargo;

typedef struct {
    stage stage;
    cargo cargo;  /* of the circuit that it claims or holds */
    int64_t next; /* when it moves on */
    int place;    /* among all that have waited for a link */
    int links[ROUTES_MOST_STEPS];
    int link_count;
    int held;
    int freed; /* of those, by a message that is stored on its way */
    bool announced;
    int admitted; /* its rank from 1, or 0 */
    bool lost;
    int partner;
} progress;

typedef struct {
    const reference_call *calls;
    int count;
    reference_rules rules;
    reference_result *results;
    progress of[REFERENCE_MOST_CALLS];
    bool busy[ROUTES_LINKS];
    int admissions;
    int waits;
    int64_t now;
} model;

static int64_t handshake_time(const progress *message)
{
    int hops = message->link_count - 2;
    return HANDSHAKE + (hops > 1 ? hops - 1 : 0) * HOP;
}

/* A circuit claims its links in order of rank. */
static void set_out(progress *self, const reference_rules *rules, cargo load, int from, int to)
{
    self->stage = CLAIMING;
    self->cargo = load;
    self->held = self->freed = 0;
    routes_step steps[ROUTES_MOST_STEPS];
    self->link_count = routes_find(rules->machine, from, to, steps);
    for (int i = 0; i < self->link_count; i++) {
        int place = 0;
        for (int other = 0; other < self->link_count; other++) {
            place += steps[other].rank < steps[i].rank;
        }
        self->links[rules->stores ? i : place] = steps[i].link;
    }
}

static progress begin(const reference_call *call, const reference_rules *rules)
{
    int64_t hold = rules->hold;
    progress self = {.next = call->time, .partner = NONE};
    if (!call->sends) {
        return self;
    }
    bool is_long = call->bytes > SHORT_BYTES && call->type < FORCE;
    set_out(&self, rules, is_long && hold ? REQUEST : DATA, call->node, call->to);
    if (is_long) {
        self.stage = hold ? CLAIMING : REQUESTING;
        self.next += hold ? HANDSHAKE - hold : handshake_time(&self);
    }
    return self;
}

static bool selects(const model *self, int receive, int send)
{
    int32_t selector = self->calls[receive].type;
    int32_t type = self->calls[send].type;
    if (self->of[receive].partner != NONE || !self->of[send].admitted || self->of[send].lost ||
        self->of[send].partner != NONE || self->calls[receive].node != self->calls[send].to) {
        return false;
    }
    return selector >= 0 ? selector == type
                         : type < FORCE && (uint32_t)selector >> (type < 30 ? type : 30) & 1;
}

static void match_all(model *self)
{
    for (int receive = 0; receive < self->count; receive++) {
        int best = NONE;
        for (int send = 0; send < self->count && self->of[receive].stage == POSTED; send++) {
            if (selects(self, receive, send) &&
                (best == NONE || self->of[send].admitted < self->of[best].admitted)) {
                best = send;
            }
        }
        if (best != NONE) {
            self->of[receive].partner = best;
            self->of[best].partner = receive;
        }
    }
}

static bool is_next_of_its_pair(const model *self, int send)
{
    const reference_call *call = &self->calls[send];
    for (int earlier = 0; earlier < send; earlier++) {
        const reference_call *other = &self->calls[earlier];
        if (other->sends && other->node == call->node && other->to == call->to &&
            !self->of[earlier].admitted) {
            return false;
        }
    }
    return true;
}

/* Does everything that takes no time. */
static void settle(model *self)
{
    for (int i = 0; i < self->count; i++) {
        progress *message = &self->of[i];
        if (message->announced && !message->admitted && is_next_of_its_pair(self, i)) {
            message->admitted = ++self->admissions;
            match_all(self);
            message->lost = self->calls[i].type >= FORCE && message->partner == NONE;
        }
        if (message->stage == UNGRANTED && message->admitted &&
            (self->rules.buffers || message->partner != NONE)) {
            message->stage = CLAIMING;
            message->next = self->now + handshake_time(message);
            if (self->rules.hold) {
                set_out(message, &self->rules, GRANT, self->calls[i].to, self->calls[i].node);
                message->next = self->now + HANDSHAKE - self->rules.hold;
            }
        }
        if (message->stage == ARRIVED && message->partner != NONE &&
            self->results[message->partner].done == REFERENCE_NEVER) {
            self->results[message->partner] = (reference_result){self->now, i};
        }
    }
}

/* Takes links until one is busy, or the next step takes time. */
static void claim(model *self, int i)
{
    progress *message = &self->of[i];
    message->stage = CLAIMING;
    message->next = self->now;
    while (message->next == self->now) {
        if (self->busy[message->links[message->held]]) {
            message->stage = WAITING;
            message->place = ++self->waits;
            return;
        }
        self->busy[message->links[message->held++]] = true;
        bool is_between = message->held > 1 && message->held < message->link_count - 1;
        if (message->held == message->link_count || (is_between && self->rules.stores)) {
            message->stage = FLOWING;
            message->next += message->freed           ? HOP
                             : message->cargo == DATA ? WIRE
                                                      : self->rules.hold;
            message->next += message->cargo == DATA ? self->calls[i].bytes * PER_BYTE : 0;
        } else if (is_between) {
            message->next += HOP;
        }
    }
}

static void free_link(model *self, int link)
{
    self->busy[link] = false;
    int first = NONE;
    for (int i = 0; i < self->count; i++) {
        const progress *each = &self->of[i];
        if (each->stage == WAITING && each->links[each->held] == link &&
            (first == NONE || each->place < self->of[first].place)) {
            first = i;
        }
    }
    if (first != NONE) {
        claim(self, first);
    }
}

/* Circuits that were freed together stand equally long, so ties are common. Those that waited go
 * first, from the sender's end of the route, and then a granted message's data. */
static void release(model *self, int i)
{
    progress *message = &self->of[i];
    if (message->cargo == DATA && !message->freed) {
        self->results[i].done = self->now;
    }
    while (message->freed < message->held) {
        free_link(self, message->links[message->freed++]);
    }
    if (message->held < message->link_count) {
        claim(self, i);
        return;
    }
    message->announced = true;
    if (message->cargo == REQUEST) {
        message->stage = UNGRANTED;
    } else if (message->cargo == GRANT) {
        set_out(message, &self->rules, DATA, self->calls[i].node, self->calls[i].to);
        claim(self, i);
    } else {
        message->stage = ARRIVED;
    }
}

static void step(model *self, int i)
{
    progress *each = &self->of[i];
    self->now = each->next;
    if (each->stage == UNPOSTED) {
        each->stage = POSTED;
        match_all(self);
    } else if (each->stage == REQUESTING) {
        each->stage = UNGRANTED;
        each->announced = true;
    } else if (each->stage == CLAIMING) {
        claim(self, i);
    } else {
        release(self, i);
    }
    settle(self);
}

/* The earliest; among equals, the first listed. */
static int next_to_move(const model *self)
{
    int best = NONE;
    for (int i = 0; i < self->count; i++) {
        const progress *each = &self->of[i];
        bool can = each->stage == UNPOSTED || each->stage == REQUESTING || each->stage == FLOWING ||
                   each->stage == CLAIMING;
        if (can && (best == NONE || each->next < self->of[best].next)) {
            best = i;
        }
    }
    return best;
}

void reference_play(const reference_call *calls, size_t count, reference_rules rules,
                    reference_result *results)
{
    model self = {.calls = calls, .count = (int)count, .rules = rules, .results = results};
    for (size_t i = 0; i < count; i++) {
        self.of[i] = begin(&calls[i], &rules);
        results[i] = (reference_result){REFERENCE_NEVER, 0};
    }
    for (int i = 0; (i = next_to_move(&self)) != NONE;) {
        step(&self, i);
    }
}
