#include "apps/nxlab/report/tally.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

/* Everything counts for the whole run, for a node and for a call. */
enum {
    OWNERS = 3
};

static void add_lane(lab_tally *self, int32_t address)
{
    const hc_timeline_lane *lane = &self->trace->lanes[address];
    for (size_t i = 0; i < lane->count; i++) {
        const hc_timeline_span *span = &lane->spans[i];
        lab_account *owners[OWNERS] = {&self->total, &self->nodes[address],
                                       &self->calls[span->call]};
        for (int j = 0; j < OWNERS; j++) {
            owners[j]->spent[HC_IS_COMPUTING] += (double)(span->begin - (i ? span[-1].end : 0));
            owners[j]->spent[span->activity] += (double)(span->end - span->begin);
        }
    }
}

static void add_user(lab_channel_use *channel, lab_user user)
{
    int32_t place = channel->user_count < LAB_NAMED_USERS ? channel->user_count : LAB_NAMED_USERS;
    for (; place > 0 && channel->users[place - 1].busy < user.busy; place--) {
        if (place < LAB_NAMED_USERS) {
            channel->users[place] = channel->users[place - 1];
        }
    }
    if (place < LAB_NAMED_USERS) {
        channel->users[place] = user;
    }
    channel->user_count++;
    channel->busy += user.busy;
}

/* The messages that arrived by one route, and their time on its first channel and on its last. */
typedef struct {
    double messages;
    double first;
    double last;
} crossings;

static void add_route(lab_tally *self, const hc_timeline_message *sample, crossings all)
{
    int32_t steps = 0;
    for (hc_step step = hc_route_first(sample->relay);;
         step = hc_route_next(&self->trace->topology, step, sample->to)) {
        lab_channel_use *channel = &self->channels[hc_channel_number(step)];
        bool is_port = step.channel >= HC_PORT_OUT;
        double time = step.channel != HC_PORT_IN && steps++ < 2 ? all.first : all.last;
        if (is_port || !sample->in_earlier_shape) {
            add_user(channel, (lab_user){sample->relay, sample->to,
                                         time * (is_port ? 1 : self->trace->link_share)});
            channel->messages += all.messages;
        }
        if (step.channel == HC_PORT_IN) {
            return;
        }
    }
}

typedef struct {
    uint32_t key;
    uint32_t index;
} keyed;

static int compare_keys(const void *first, const void *second)
{
    const keyed *one = first;
    const keyed *other = second;
    return one->key != other->key ? (one->key > other->key) - (one->key < other->key)
                                  : (one->index > other->index) - (one->index < other->index);
}

/* The messages in order of their route, or else of their pair. The caller frees them. */
static keyed *in_order(const hc_timeline *trace, bool of_route)
{
    keyed *all = hc_allocate(trace->message_count + 1, sizeof *all);
    for (size_t i = 0; i < trace->message_count; i++) {
        const hc_timeline_message *it = &trace->messages[i];
        int32_t pair = (of_route ? it->relay : it->from) * (HC_HOST + 1) + it->to;
        all[i] = (keyed){(uint32_t)(2 * pair + (of_route && it->in_earlier_shape)), (uint32_t)i};
    }
    qsort(all, trace->message_count, sizeof *all, compare_keys);
    all[trace->message_count].key = UINT32_MAX;
    return all;
}

static void add_routes(lab_tally *self)
{
    keyed *all = in_order(self->trace, true);
    crossings sum = {0};
    for (size_t i = 0; i < self->trace->message_count; i++) {
        const hc_timeline_message *message = &self->trace->messages[all[i].index];
        if (message->delivered) {
            sum.messages++;
            sum.first += (double)(message->left - message->set_out);
            sum.last += (double)(message->released - message->established);
        }
        if (all[i + 1].key != all[i].key && sum.messages > 0) {
            add_route(self, message, sum);
            sum = (crossings){0};
        }
    }
    free(all);
}

static void add_pairs(lab_tally *self)
{
    keyed *all = in_order(self->trace, false);
    int32_t longest = -1;
    for (size_t i = 0; i < self->trace->message_count; i++) {
        const hc_timeline_message *message = &self->trace->messages[all[i].index];
        if (i == 0 || all[i].key != all[i - 1].key) {
            self->pairs = hc_grow(self->pairs, self->pair_count, sizeof *self->pairs);
            self->pairs[self->pair_count++] = (lab_pair){.from = message->from, .to = message->to};
            longest = -1;
        }
        lab_pair *pair = &self->pairs[self->pair_count - 1];
        pair->messages++;
        pair->bytes += message->bytes;
        if (message->bytes > longest) {
            longest = message->bytes;
            pair->call = message->call;
        }
    }
    free(all);
}

static void add_message(lab_tally *self, const hc_timeline_message *message)
{
    lab_account *owners[OWNERS] = {&self->total, &self->nodes[message->from],
                                   &self->calls[message->call]};
    for (int i = 0; i < OWNERS; i++) {
        owners[i]->messages++;
        owners[i]->bytes += message->bytes;
    }
    if (self->fates[message->fate]++ == 0) {
        self->first_of_fate[message->fate] = (size_t)(message - self->trace->messages);
    }
    self->in_earlier_shapes += message->in_earlier_shape;
    self->held += message->granted > 0;
    for (uint32_t i = 0; i < message->wait_count; i++) {
        const hc_timeline_wait *wait = &self->trace->waits[message->first_wait + i];
        self->channels[wait->channel].waited += (double)(wait->end - wait->begin);
    }
}

static void add_segment(lab_tally *self, const hc_path_segment *segment,
                        const hc_path_segment *before)
{
    double time = (double)(segment->end - segment->begin);
    lab_account *owners[OWNERS] = {&self->total, &self->nodes[segment->address],
                                   &self->calls[segment->call]};
    for (int i = 0; i < OWNERS; i++) {
        owners[i]->on_path[segment->activity] += time;
    }
    if (segment->activity == HC_IS_BLOCKED) {
        self->channels[segment->channel].on_path += time;
    }
    if (segment->message && (!before || before->message != segment->message)) {
        self->path_messages++;
        self->path_has_handshakes |= segment->message->bytes > self->trace->short_limit;
        self->path_bytes += segment->message->bytes;
    }
}

lab_tally *lab_tally_create(const hc_timeline *trace)
{
    lab_tally *self = hc_allocate(1, sizeof *self);
    self->trace = trace;
    self->calls = hc_allocate(trace->call_count, sizeof *self->calls);
    self->path = hc_critical_path_find(trace);
    for (int32_t row = 0; row < hc_timeline_rows(trace); row++) {
        add_lane(self, hc_timeline_address(trace, row));
    }
    for (size_t i = 0; i < trace->message_count; i++) {
        add_message(self, &trace->messages[i]);
    }
    add_routes(self);
    add_pairs(self);
    for (size_t i = 0; i < self->path.count; i++) {
        add_segment(self, &self->path.segments[i], i ? &self->path.segments[i - 1] : NULL);
    }
    return self;
}

void lab_tally_destroy(lab_tally *self)
{
    free(self->path.segments);
    free(self->pairs);
    free(self->calls);
    free(self);
}

double lab_tally_sum(const double *times, hc_activity first, hc_activity last)
{
    double sum = 0;
    for (hc_activity each = first; each <= last; each++) {
        sum += times[each];
    }
    return sum;
}

double lab_tally_work(const double *times)
{
    return lab_tally_sum(times, HC_IS_COMPUTING, HC_IS_HANDLING);
}

double lab_tally_percent(const lab_tally *self, double time)
{
    return self->trace->end ? 100 * time / (double)self->trace->end : 0;
}
