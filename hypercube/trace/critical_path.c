/* The walk goes back in time from the node that ended last. It stays on a node until it meets a
 * wait or a spin that a message ended, and then follows that message to what set it off. */
#include "hypercube/trace/critical_path.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

typedef struct {
    int64_t time;
    const hc_timeline_message *message;
} moment;

typedef struct {
    const hc_timeline *trace;
    hc_critical_path path;
    int32_t address;
    int64_t time;
    moment *departures; /* these three are in order of time */
    moment *releases;   /* the same as the departures, unless routers store messages */
    moment *wait_ends;
    size_t wait_end_count; /* of those that the walk has not passed */
    bool *followed;        /* messages can take no time, and the walk must not go round */
    bool *contested;       /* by channel: some message waited for it */
} walk;

/* Adds `segment`, which ends where the walk stands, if it takes any time. */
static void go_back(walk *self, hc_path_segment segment)
{
    if (segment.begin < self->time) {
        segment.end = self->time;
        self->path.segments = hc_grow(self->path.segments, self->path.count, sizeof segment);
        self->path.segments[self->path.count++] = segment;
        self->time = segment.begin;
    }
}

static bool may_follow(const walk *self, const hc_timeline_message *message)
{
    return message->delivered && !self->followed[message - self->trace->messages];
}

/* How many of the messages' `moments` have come by the walk's time. Null stands for arrivals. */
static size_t count_past(const walk *self, const moment *moments)
{
    size_t low = 0;
    for (size_t high = self->trace->message_count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((moments ? moments[middle].time : self->trace->messages[middle].arrived) <=
            self->time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const hc_timeline_message *last_arrival(const walk *self, int64_t since)
{
    const hc_timeline_message *all = self->trace->messages;
    for (size_t i = count_past(self, NULL); i > 0 && all[i - 1].arrived >= since; i--) {
        if (all[i - 1].to == self->address && all[i - 1].fate < HC_FATE_DROPPED &&
            may_follow(self, &all[i - 1])) {
            return &all[i - 1];
        }
    }
    return NULL;
}

static const hc_timeline_message *departure(const walk *self)
{
    const moment *all = self->departures;
    for (size_t i = count_past(self, all); i > 0 && all[i - 1].time == self->time; i--) {
        const hc_timeline_message *message = all[i - 1].message;
        if (message->relay == self->address && message->from == self->address &&
            may_follow(self, message)) {
            return message;
        }
    }
    return NULL;
}

/* The copy of a broadcast that `copy` was passed on from. */
static const hc_timeline_message *parent_of(const walk *self, const hc_timeline_message *copy)
{
    const hc_timeline_message *all = self->trace->messages;
    for (size_t i = (size_t)(copy - all);
         copy->relay != copy->from && i > 0 && all[i - 1].arrived >= copy->sent; i--) {
        if (all[i - 1].to == copy->relay && all[i - 1].from == copy->from &&
            all[i - 1].sent == copy->sent && may_follow(self, &all[i - 1])) {
            return &all[i - 1];
        }
    }
    return NULL;
}

/* Whether a message has `step` while it may wait for another. If routers store it, that is only so
 * at the two ends of its route. */
static bool keeps(const hc_timeline *trace, const hc_timeline_message *message, hc_step step)
{
    const hc_topology *topology = &trace->topology;
    if (trace->switching == HC_STORE_AND_FORWARD && step.channel < HC_PORT_OUT &&
        hc_route_next(topology, step, message->to).channel != HC_PORT_IN) {
        return false;
    }
    return hc_route_takes(topology, message->relay, message->to, step);
}

/* The message that has just let go of a channel. Nobody holds one that is shared. */
static const hc_timeline_message *holder_of(const walk *self, int32_t channel)
{
    hc_step step = hc_channel_step(channel);
    if (self->trace->shares_links && step.channel != HC_PORT_OUT) {
        return NULL;
    }
    const moment *all = step.channel == HC_PORT_OUT ? self->departures : self->releases;
    for (size_t i = count_past(self, all); i > 0 && all[i - 1].time == self->time; i--) {
        const hc_timeline_message *message = all[i - 1].message;
        if (message->delivered && message->set_out < self->time &&
            keeps(self->trace, message, step)) {
            return message;
        }
    }
    return NULL;
}

/* A trace does not say when a request or a grant let go of a channel. One that held it for long was
 * itself waiting, so it is among the last whose waits ended. */
static const hc_timeline_message *handshake_on(walk *self, int32_t channel, int64_t since)
{
    if (self->trace->shares_links || self->trace->switching == HC_STORE_AND_FORWARD) {
        return NULL;
    }
    while (self->wait_end_count && self->wait_ends[self->wait_end_count - 1].time >= self->time) {
        self->wait_end_count--;
    }
    const hc_topology *topology = &self->trace->topology;
    hc_step step = hc_channel_step(channel);
    size_t left = (size_t)self->trace->nodes;
    for (size_t i = self->wait_end_count; i > 0 && left > 0 && self->wait_ends[i - 1].time > since;
         i--, left--) {
        const hc_timeline_message *message = self->wait_ends[i - 1].message;
        if (message->established > self->time &&
            (hc_route_takes(topology, message->relay, message->to, step) ||
             hc_route_takes(topology, message->to, message->relay, step))) {
            return message;
        }
    }
    return NULL;
}

static void blame(walk *self, hc_path_segment segment, int32_t channel, int64_t begin)
{
    segment.activity = HC_IS_BLOCKED;
    segment.channel = channel;
    segment.begin = begin;
    hc_path_segment *later = self->path.count ? &self->path.segments[self->path.count - 1] : NULL;
    if (later && later->activity == HC_IS_BLOCKED && later->message == segment.message &&
        later->channel == channel) {
        self->time = later->begin = hc_earlier(begin, self->time);
    } else {
        go_back(self, segment);
    }
}

/* A circuit keeps its channels while it waits, so a queue spreads back from where it forms. This
 * crosses a wait of `waiter`, and lays each part of it on the channel that caused it. Two messages
 * to one node would meet at its port even if they shared no channel, so then that is the cause. */
static void cross_queue(walk *self, hc_path_segment segment, const hc_timeline_message *waiter,
                        hc_timeline_wait wait, int depth)
{
    const hc_timeline_message *holder = NULL;
    hc_shape shape = self->trace->topology.shape;
    while (self->time > wait.begin && depth < HC_CHANNELS_EACH + shape.rows + shape.columns &&
           ((holder = holder_of(self, wait.channel)) ||
            (holder = handshake_on(self, wait.channel, wait.begin)))) {
        int64_t released = self->time;
        int32_t port = hc_channel_number((hc_step){holder->to, HC_PORT_IN});
        int32_t cause = holder->to == waiter->to && self->contested[port] ? port : wait.channel;
        int64_t taken = wait.begin;
        for (uint32_t left = holder->wait_count; left > 0 && self->time > taken; left--) {
            hc_timeline_wait own = self->trace->waits[holder->first_wait + left - 1];
            if (own.end > released) {
                continue;
            }
            blame(self, segment, cause, hc_later(own.end, wait.begin));
            if (own.channel == wait.channel) {
                taken = self->time;
            } else {
                own.begin = hc_later(own.begin, wait.begin);
                cross_queue(self, segment, holder, own, depth + 1);
            }
        }
        blame(self, segment, cause, taken);
        if (self->time == released) {
            break;
        }
    }
    blame(self, segment, wait.channel, wait.begin);
}

static void cross_part(walk *self, hc_path_segment segment, hc_activity activity, int64_t begin)
{
    segment.activity = activity;
    segment.begin = begin;
    go_back(self, segment);
}

/* From where the walk stands back to `begin`, the message did not wait. */
static void cross_motion(walk *self, hc_path_segment segment, int64_t begin)
{
    cross_part(self, segment, HC_IS_IN_FLIGHT, hc_later(segment.message->released, begin));
    cross_part(self, segment, HC_IS_IN_CIRCUIT, hc_later(segment.message->set_out, begin));
    cross_part(self, segment, HC_IS_IN_FLIGHT, begin);
}

static void cross_message(walk *self, const hc_timeline_message *message, int64_t start)
{
    hc_path_segment segment = {
        .call = message->call, .address = message->relay, .message = message};
    for (uint32_t left = message->wait_count; left > 0; left--) {
        hc_timeline_wait wait = self->trace->waits[message->first_wait + left - 1];
        cross_motion(self, segment, hc_later(wait.end, start));
        wait.begin = hc_later(wait.begin, start);
        cross_queue(self, segment, message, wait, 0);
    }
    cross_motion(self, segment, start);
}

/* A long message that had to wait for its grant was held up by its receiver, not its sender. */
static void follow(walk *self, const hc_timeline_message *message)
{
    while (message) {
        self->followed[message - self->trace->messages] = true;
        const hc_timeline_message *parent = parent_of(self, message);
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
static int64_t program_end(const hc_timeline_lane *lane, int64_t time)
{
    size_t count = hc_timeline_spans_before(lane, time + 1);
    count -= count > 0 && lane->spans[count - 1].activity == HC_IS_IDLE;
    return count > 0 && lane->spans[count - 1].call == HC_PROGRAM_END ? lane->spans[count - 1].end
                                                                      : -1;
}

/* For waitall and waitone. */
static void follow_ending(walk *self, hc_path_segment wait)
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
static const hc_timeline_message *cause_of_waking(const walk *self, const char *call)
{
    const hc_timeline_message *in = last_arrival(self, self->time);
    const hc_timeline_message *out = !in || starts_with(call, "csend") ? departure(self) : NULL;
    return out ? out : in;
}

static void cross_span(walk *self, const hc_timeline_span *span)
{
    hc_path_segment segment = {.begin = span->begin,
                               .activity = span->activity,
                               .call = span->call,
                               .address = self->address};
    const char *call = self->trace->calls[span->call];
    const hc_timeline_message *cause = NULL;
    if (span->activity == HC_IS_WAITING && span->end == self->time) {
        cause = cause_of_waking(self, call);
        segment.begin = cause ? self->time : segment.begin;
    } else if (span->activity == HC_IS_POLLING) {
        cause = last_arrival(self, span->begin + 1);
        segment.begin = cause ? cause->arrived : segment.begin;
    }
    if (span->activity == HC_IS_WAITING && !cause && starts_with(call, "wait")) {
        follow_ending(self, segment);
    } else if (span->activity == HC_IS_IDLE && self->address != HC_HOST &&
               self->trace->lanes[HC_HOST].spans[0].activity != HC_IS_IDLE) {
        self->address = HC_HOST; /* which loaded the program */
    } else {
        go_back(self, segment);
        follow(self, cause);
    }
}

static void step_back(walk *self)
{
    const hc_timeline_lane *lane = &self->trace->lanes[self->address];
    size_t count = hc_timeline_spans_before(lane, self->time);
    int64_t since = count ? lane->spans[count - 1].end : 0;
    if (since >= self->time) {
        cross_span(self, &lane->spans[count - 1]);
        return;
    }
    go_back(self,
            (hc_path_segment){.begin = since,
                              .activity = HC_IS_COMPUTING,
                              .call = count < lane->count ? lane->spans[count].call : HC_NO_CALL,
                              .address = self->address});
}

/* When a node last did anything but wait. */
static int64_t last_activity(const hc_timeline_lane *lane)
{
    int64_t time = lane->count ? lane->spans[lane->count - 1].end : 0;
    for (size_t i = lane->count; i > 0 && lane->spans[i - 1].end == time; i--) {
        const hc_timeline_span *span = &lane->spans[i - 1];
        if (span->activity == HC_IS_WAITING) {
            return span->begin;
        }
        time = span->activity == HC_IS_IDLE ? span->begin : time;
    }
    return time;
}

static int compare_moments(const void *first, const void *second)
{
    const moment *one = first;
    const moment *other = second;
    if (one->time != other->time) {
        return one->time < other->time ? -1 : 1;
    }
    return (one->message > other->message) - (one->message < other->message);
}

static moment *in_order(const hc_timeline *trace, bool of_release)
{
    moment *all = hc_allocate(trace->message_count + 1, sizeof *all);
    for (size_t i = 0; i < trace->message_count; i++) {
        const hc_timeline_message *message = &trace->messages[i];
        all[i] = (moment){of_release ? message->released : message->left, message};
    }
    qsort(all, trace->message_count, sizeof *all, compare_moments);
    return all;
}

static void index_messages(walk *self)
{
    const hc_timeline *trace = self->trace;
    self->departures = in_order(trace, false);
    self->releases =
        trace->switching == HC_STORE_AND_FORWARD ? in_order(trace, true) : self->departures;
    for (size_t i = 0; i < trace->message_count; i++) {
        const hc_timeline_message *message = &trace->messages[i];
        for (uint32_t j = 0; j < message->wait_count; j++) {
            const hc_timeline_wait *wait = &trace->waits[message->first_wait + j];
            self->contested[wait->channel] = true;
            self->wait_ends[self->wait_end_count++] = (moment){wait->end, message};
        }
    }
    qsort(self->wait_ends, self->wait_end_count, sizeof(moment), compare_moments);
}

hc_critical_path hc_critical_path_find(const hc_timeline *trace)
{
    size_t count = trace->message_count;
    walk self = {.trace = trace,
                 .time = trace->end,
                 .wait_ends = hc_allocate(trace->wait_count + 1, sizeof(moment)),
                 .followed = hc_allocate(count + 1, sizeof(bool)),
                 .contested = hc_allocate(HC_CHANNELS, sizeof(bool))};
    index_messages(&self);
    int64_t latest = -1;
    for (int32_t row = 0; row < hc_timeline_rows(trace); row++) {
        const hc_timeline_lane *lane = &trace->lanes[hc_timeline_address(trace, row)];
        if (program_end(lane, trace->end) == trace->end && last_activity(lane) > latest) {
            latest = last_activity(lane);
            self.address = hc_timeline_address(trace, row);
        }
    }
    while (self.time > 0) {
        step_back(&self);
    }
    for (size_t i = 0; i < self.path.count / 2; i++) {
        hc_path_segment segment = self.path.segments[i];
        self.path.segments[i] = self.path.segments[self.path.count - 1 - i];
        self.path.segments[self.path.count - 1 - i] = segment;
    }
    free(self.contested);
    free(self.followed);
    free(self.wait_ends);
    free(self.releases == self.departures ? NULL : self.releases);
    free(self.departures);
    return self.path;
}
