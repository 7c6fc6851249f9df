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

static void add_route(lab_tally *self, const hc_timeline_message *message)
{
    int32_t steps = 0;
    for (hc_step step = hc_route_first(message->relay);;
         step = hc_route_next(&self->trace->topology, step, message->to)) {
        lab_channel_use *channel = &self->channels[hc_channel_number(step)];
        bool is_port = step.channel >= HC_PORT_OUT;
        bool is_first = step.channel != HC_PORT_IN && steps++ < 2;
        int64_t time =
            is_first ? message->left - message->set_out : message->released - message->established;
        if (is_port || !message->in_earlier_shape) {
            channel->busy += (double)time * (is_port ? 1 : self->trace->link_share);
            channel->messages++;
        }
        if (step.channel == HC_PORT_IN) {
            return;
        }
    }
}

static void add_message(lab_tally *self, const hc_timeline_message *message)
{
    lab_account *owners[OWNERS] = {&self->total, &self->nodes[message->from],
                                   &self->calls[message->call]};
    for (int i = 0; i < OWNERS; i++) {
        owners[i]->messages++;
        owners[i]->bytes += message->bytes;
    }
    self->undelivered += !message->delivered;
    self->in_earlier_shapes += message->in_earlier_shape;
    self->held += message->granted > 0;
    if (message->delivered) {
        add_route(self, message);
    }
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
    for (size_t i = 0; i < self->path.count; i++) {
        add_segment(self, &self->path.segments[i], i ? &self->path.segments[i - 1] : NULL);
    }
    return self;
}

void lab_tally_destroy(lab_tally *self)
{
    free(self->path.segments);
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
