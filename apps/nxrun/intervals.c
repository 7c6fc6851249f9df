#include "apps/nxrun/intervals.h"

#include "hypercube/support/memory.h"

enum {
    MAX_INTERVALS = 100000 /* the last takes whatever comes later */
};

typedef struct {
    json_int_t messages;
    double channel_wait_seconds;
    double own_port_wait_seconds;
} interval;

typedef struct {
    hc_observer observer;
    hc_time length;
    int64_t count;
    interval all[MAX_INTERVALS];
} intervals;

static interval *interval_at(intervals *self, hc_time now)
{
    int64_t i = now / self->length < MAX_INTERVALS ? now / self->length : MAX_INTERVALS - 1;
    self->count = i < self->count ? self->count : i + 1;
    return &self->all[i];
}

static void on_sent(void *context, const hc_message *message, hc_time now)
{
    (void)message;
    interval_at(context, now)->messages++;
}

static void on_waited(void *context, const hc_message *message, hc_time now)
{
    const hc_circuit *circuit = &message->transfer.circuit;
    double seconds = hc_seconds(now - circuit->waiting_since);
    interval *it = interval_at(context, now);
    it->channel_wait_seconds += seconds;
    it->own_port_wait_seconds += circuit->claiming.channel == HC_PORT_OUT ? seconds : 0;
}

const hc_observer *nxrun_intervals_observer(hc_time length)
{
    intervals *self = hc_allocate(1, sizeof *self);
    self->observer = (hc_observer){.context = self, .sent = on_sent, .waited = on_waited};
    self->length = length;
    return &self->observer;
}

json_t *nxrun_intervals_rows(const hc_observer *observer)
{
    const intervals *self = observer->context;
    json_t *rows = json_array();
    for (int64_t i = 0; i < self->count; i++) {
        const interval *it = &self->all[i];
        json_array_append_new(rows,
                              json_pack("{s:f, s:I, s:f, s:f}", "start_seconds",
                                        hc_seconds(i * self->length), "messages", it->messages,
                                        "channel_wait_seconds", it->channel_wait_seconds,
                                        "own_port_wait_seconds", it->own_port_wait_seconds));
    }
    return rows;
}
