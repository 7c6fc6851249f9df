#include "apps/nxlab/report/tally.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

enum {
    ACCOUNTS = 3
};

typedef struct {
    lab_account *all[ACCOUNTS];
} accounts;

static accounts accounts_of(lab_tally *self, int32_t address, uint32_t call)
{
    return (accounts){{&self->total, &self->nodes[address], &self->calls[call]}};
}

static void add_lane(lab_tally *self, int32_t address)
{
    const lab_lane *lane = &self->trace->lanes[address];
    for (size_t i = 0; i < lane->count; i++) {
        const lab_span *span = &lane->spans[i];
        accounts owners = accounts_of(self, address, span->call);
        for (int j = 0; j < ACCOUNTS; j++) {
            owners.all[j]->spent[LAB_COMPUTING] += (double)(span->begin - (i ? span[-1].end : 0));
            owners.all[j]->spent[span->activity] += (double)(span->end - span->begin);
        }
    }
}

static void use(lab_tally *self, int32_t router, int32_t which, const lab_message *message)
{
    lab_channel_use *channel = &self->channels[LAB_CHANNELS_EACH * router + which];
    channel->busy += (double)(message->released - message->established);
    channel->messages++;
}

static void add_route(lab_tally *self, const lab_message *message)
{
    use(self, message->relay, HC_PORT_OUT, message);
    int32_t router = message->relay % HC_HOST;
    for (uint32_t left = hc_route_dimensions(router, message->to); left; left &= left - 1) {
        use(self, router, __builtin_ctz(left), message);
        router ^= 1 << __builtin_ctz(left);
    }
    use(self, message->to, HC_PORT_IN, message);
}

static void add_message(lab_tally *self, const lab_message *message)
{
    accounts owners = accounts_of(self, message->from, message->call);
    for (int i = 0; i < ACCOUNTS; i++) {
        owners.all[i]->messages++;
        owners.all[i]->bytes += message->bytes;
    }
    self->undelivered += !message->delivered;
    self->held += message->granted > 0;
    if (message->delivered) {
        add_route(self, message);
    }
    for (uint32_t i = 0; i < message->wait_count; i++) {
        const lab_channel_wait *wait = &self->trace->waits[message->first_wait + i];
        self->channels[wait->channel].waited += (double)(wait->end - wait->begin);
    }
}

static void add_step(lab_tally *self, const lab_step *step, const lab_step *before)
{
    double time = (double)(step->end - step->begin);
    accounts owners = accounts_of(self, step->address, step->call);
    for (int i = 0; i < ACCOUNTS; i++) {
        owners.all[i]->on_path[step->activity] += time;
    }
    if (step->activity == LAB_BLOCKED) {
        self->channels[step->channel].on_path += time;
    }
    if (step->message && (!before || before->message != step->message)) {
        self->path_messages++;
        self->path_bytes += step->message->bytes;
    }
}

lab_tally *lab_tally_create(const lab_trace *trace)
{
    lab_tally *self = hc_allocate(1, sizeof *self);
    self->trace = trace;
    self->calls = hc_allocate(trace->call_count, sizeof *self->calls);
    self->path = lab_path_find(trace);
    for (int32_t row = 0; row < lab_trace_rows(trace); row++) {
        add_lane(self, lab_trace_address(trace, row));
    }
    for (size_t i = 0; i < trace->message_count; i++) {
        add_message(self, &trace->messages[i]);
    }
    for (size_t i = 0; i < self->path.count; i++) {
        add_step(self, &self->path.steps[i], i ? &self->path.steps[i - 1] : NULL);
    }
    return self;
}

void lab_tally_destroy(lab_tally *self)
{
    free(self->path.steps);
    free(self->calls);
    free(self);
}

double lab_tally_sum(const double *times, lab_activity first, lab_activity last)
{
    double sum = 0;
    for (lab_activity each = first; each <= last; each++) {
        sum += times[each];
    }
    return sum;
}

double lab_tally_percent(const lab_tally *self, double time)
{
    return self->trace->end ? 100 * time / (double)self->trace->end : 0;
}
