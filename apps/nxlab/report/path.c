/* The walk goes back in time from the node that ended last. It stays on a node until it meets a
 * wait or a spin that a message ended, and then follows that message to what set it off. */
#include "apps/nxlab/report/path.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

typedef struct {
    const lab_trace *trace;
    lab_path path;
    int32_t address;
    int64_t time;
    const lab_message **by_release;
    bool *followed;  /* messages can take no time, and the walk must not go round */
    bool *contested; /* by channel: some message waited for it */
} walk;

/* Adds `step`, which ends where the walk stands, if it takes any time. */
static void go_back(walk *self, lab_step step)
{
    if (step.begin < self->time) {
        step.end = self->time;
        self->path.steps = hc_grow(self->path.steps, self->path.count, sizeof step);
        self->path.steps[self->path.count++] = step;
        self->time = step.begin;
    }
}

static bool may_follow(const walk *self, const lab_message *message)
{
    return message->delivered && !self->followed[message - self->trace->messages];
}

/* How many messages had arrived by the walk's time, or had left their senders. */
static size_t count_past(const walk *self, bool arrivals)
{
    size_t low = 0;
    for (size_t high = self->trace->message_count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((arrivals ? self->trace->messages[middle].arrived
                      : self->by_release[middle]->released) <= self->time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const lab_message *last_arrival(const walk *self, int64_t since)
{
    const lab_message *all = self->trace->messages;
    for (size_t i = count_past(self, true); i > 0 && all[i - 1].arrived >= since; i--) {
        if (all[i - 1].to == self->address && may_follow(self, &all[i - 1])) {
            return &all[i - 1];
        }
    }
    return NULL;
}

static const lab_message *departure(const walk *self)
{
    const lab_message **all = self->by_release;
    for (size_t i = count_past(self, false); i > 0 && all[i - 1]->released == self->time; i--) {
        if (all[i - 1]->relay == self->address && all[i - 1]->from == self->address &&
            may_follow(self, all[i - 1])) {
            return all[i - 1];
        }
    }
    return NULL;
}

/* The copy of a broadcast that `copy` was passed on from. */
static const lab_message *parent_of(const walk *self, const lab_message *copy)
{
    const lab_message *all = self->trace->messages;
    for (size_t i = (size_t)(copy - all);
         copy->relay != copy->from && i > 0 && all[i - 1].arrived >= copy->sent; i--) {
        if (all[i - 1].to == copy->relay && all[i - 1].from == copy->from &&
            all[i - 1].sent == copy->sent && may_follow(self, &all[i - 1])) {
            return &all[i - 1];
        }
    }
    return NULL;
}

static bool crosses(const lab_message *message, int32_t channel)
{
    int32_t router = channel / LAB_CHANNELS_EACH;
    int32_t which = channel % LAB_CHANNELS_EACH;
    if (which >= HC_PORT_OUT) {
        return router == (which == HC_PORT_IN ? message->to : message->relay);
    }
    uint32_t dimensions = hc_route_dimensions(message->relay, message->to);
    return dimensions >> which & 1 &&
           hc_route_dimensions(message->relay, router) == dimensions % (1U << which);
}

/* The message that has just let go of a channel. */
static const lab_message *holder_of(const walk *self, int32_t channel)
{
    const lab_message **all = self->by_release;
    for (size_t i = count_past(self, false); i > 0 && all[i - 1]->released == self->time; i--) {
        if (all[i - 1]->delivered && all[i - 1]->established < self->time &&
            crosses(all[i - 1], channel)) {
            return all[i - 1];
        }
    }
    return NULL;
}

static void blame(walk *self, lab_step step, int32_t channel, int64_t begin)
{
    step.activity = LAB_BLOCKED;
    step.channel = channel;
    step.begin = begin;
    lab_step *later = self->path.count ? &self->path.steps[self->path.count - 1] : NULL;
    if (later && later->activity == LAB_BLOCKED && later->message == step.message &&
        later->channel == channel) {
        self->time = later->begin = hc_earlier(begin, self->time);
    } else {
        go_back(self, step);
    }
}

/* A circuit keeps its channels while it waits, so a queue spreads back from where it forms. This
 * crosses a wait of `waiter`, and lays each part of it on the channel that caused it. Two messages
 * to one node would meet at its port even if they shared no channel, so then that is the cause. */
static void cross_queue(walk *self, lab_step step, const lab_message *waiter, lab_channel_wait wait,
                        int depth)
{
    const lab_message *holder = NULL;
    while (self->time > wait.begin && depth < LAB_CHANNELS_EACH &&
           (holder = holder_of(self, wait.channel))) {
        int32_t port = LAB_CHANNELS_EACH * holder->to + HC_PORT_IN;
        int32_t cause = holder->to == waiter->to && self->contested[port] ? port : wait.channel;
        int64_t taken = wait.begin;
        for (uint32_t left = holder->wait_count; left > 0 && self->time > taken; left--) {
            lab_channel_wait own = self->trace->waits[holder->first_wait + left - 1];
            blame(self, step, cause, hc_later(own.end, wait.begin));
            if (own.channel == wait.channel) {
                taken = self->time;
            } else {
                own.begin = hc_later(own.begin, wait.begin);
                cross_queue(self, step, holder, own, depth + 1);
            }
        }
        blame(self, step, cause, taken);
        if (self->time == holder->released) {
            break;
        }
    }
    blame(self, step, wait.channel, wait.begin);
}

static void cross_part(walk *self, lab_step step, lab_activity activity, int64_t begin)
{
    step.activity = activity;
    step.begin = begin;
    go_back(self, step);
}

static void cross_message(walk *self, const lab_message *message, int64_t start)
{
    lab_step step = {.call = message->call, .address = message->relay, .message = message};
    cross_part(self, step, LAB_IN_FLIGHT, hc_later(message->released, start));
    cross_part(self, step, LAB_IN_CIRCUIT, hc_later(message->established, start));
    for (uint32_t left = message->wait_count; left > 0; left--) {
        lab_channel_wait wait = self->trace->waits[message->first_wait + left - 1];
        cross_part(self, step, LAB_IN_FLIGHT, hc_later(wait.end, start));
        wait.begin = hc_later(wait.begin, start);
        cross_queue(self, step, message, wait, 0);
    }
    cross_part(self, step, LAB_IN_FLIGHT, start);
}

/* A long message that had to wait for its grant was held up by its receiver, not its sender. */
static void follow(walk *self, const lab_message *message)
{
    while (message) {
        self->followed[message - self->trace->messages] = true;
        const lab_message *parent = parent_of(self, message);
        bool was_held = message->granted > message->sent;
        cross_message(self, message,
                      parent     ? parent->arrived
                      : was_held ? message->granted
                                 : message->sent);
        self->address = was_held ? message->to : message->from;
        message = parent;
    }
}

/* The latest end of a program by `time`, or -1. */
static int64_t program_end(const lab_lane *lane, int64_t time)
{
    size_t count = lab_lane_find(lane, time + 1);
    count -= count > 0 && lane->spans[count - 1].activity == LAB_IDLE;
    return count > 0 && lane->spans[count - 1].call == LAB_PROGRAM_END ? lane->spans[count - 1].end
                                                                       : -1;
}

/* For waitall and waitone. */
static void follow_ending(walk *self, lab_step wait)
{
    int32_t last = self->address;
    for (int32_t node = 0; node < self->trace->nodes; node++) {
        int64_t end = program_end(&self->trace->lanes[node], self->time - 1);
        last = end > wait.begin ? node : last;
        wait.begin = hc_later(wait.begin, end);
    }
    go_back(self, wait);
    self->address = last;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A send and a receive can end at one moment, and then the call tells which was awaited. */
static const lab_message *cause_of_waking(const walk *self, const char *call)
{
    const lab_message *in = last_arrival(self, self->time);
    const lab_message *out = !in || starts_with(call, "csend") ? departure(self) : NULL;
    return out ? out : in;
}

static void cross_span(walk *self, const lab_span *span)
{
    lab_step step = {.begin = span->begin,
                     .activity = span->activity,
                     .call = span->call,
                     .address = self->address};
    const char *call = self->trace->calls[span->call];
    const lab_message *cause = NULL;
    if (span->activity == LAB_WAITING && span->end == self->time) {
        cause = cause_of_waking(self, call);
        step.begin = cause ? self->time : step.begin;
    } else if (span->activity == LAB_POLLING) {
        cause = last_arrival(self, span->begin + 1);
        step.begin = cause ? cause->arrived : step.begin;
    }
    if (span->activity == LAB_WAITING && !cause && starts_with(call, "wait")) {
        follow_ending(self, step);
    } else if (span->activity == LAB_IDLE && self->address != HC_HOST &&
               self->trace->lanes[HC_HOST].spans[0].activity != LAB_IDLE) {
        self->address = HC_HOST; /* which loaded the program */
    } else {
        go_back(self, step);
        follow(self, cause);
    }
}

static void step_back(walk *self)
{
    const lab_lane *lane = &self->trace->lanes[self->address];
    size_t count = lab_lane_find(lane, self->time);
    int64_t since = count ? lane->spans[count - 1].end : 0;
    if (since >= self->time) {
        cross_span(self, &lane->spans[count - 1]);
        return;
    }
    go_back(self, (lab_step){.begin = since,
                             .activity = LAB_COMPUTING,
                             .call = count < lane->count ? lane->spans[count].call : LAB_NO_CALL,
                             .address = self->address});
}

/* When a node last did anything but wait. */
static int64_t last_activity(const lab_lane *lane)
{
    int64_t time = lane->count ? lane->spans[lane->count - 1].end : 0;
    for (size_t i = lane->count; i > 0 && lane->spans[i - 1].end == time; i--) {
        const lab_span *span = &lane->spans[i - 1];
        if (span->activity == LAB_WAITING) {
            return span->begin;
        }
        time = span->activity == LAB_IDLE ? span->begin : time;
    }
    return time;
}

static int compare_releases(const void *first, const void *second)
{
    const lab_message *one = *(const lab_message *const *)first;
    const lab_message *other = *(const lab_message *const *)second;
    if (one->released != other->released) {
        return one->released < other->released ? -1 : 1;
    }
    return (one > other) - (one < other);
}

lab_path lab_path_find(const lab_trace *trace)
{
    size_t count = trace->message_count;
    walk self = {.trace = trace,
                 .time = trace->end,
                 .by_release = hc_allocate(count + 1, sizeof(lab_message *)),
                 .followed = hc_allocate(count + 1, sizeof(bool)),
                 .contested = hc_allocate(LAB_CHANNELS, sizeof(bool))};
    for (size_t i = 0; i < trace->wait_count; i++) {
        self.contested[trace->waits[i].channel] = true;
    }
    for (size_t i = 0; i < count; i++) {
        self.by_release[i] = &trace->messages[i];
    }
    qsort(self.by_release, count, sizeof(lab_message *), compare_releases);
    int64_t latest = -1;
    for (int32_t row = 0; row < lab_trace_rows(trace); row++) {
        const lab_lane *lane = &trace->lanes[lab_trace_address(trace, row)];
        if (program_end(lane, trace->end) == trace->end && last_activity(lane) > latest) {
            latest = last_activity(lane);
            self.address = lab_trace_address(trace, row);
        }
    }
    while (self.time > 0) {
        step_back(&self);
    }
    for (size_t i = 0; i < self.path.count / 2; i++) {
        lab_step step = self.path.steps[i];
        self.path.steps[i] = self.path.steps[self.path.count - 1 - i];
        self.path.steps[self.path.count - 1 - i] = step;
    }
    free(self.contested);
    free(self.followed);
    free(self.by_release);
    return self.path;
}
