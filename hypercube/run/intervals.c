#include "hypercube/run/intervals.h"

#include "hypercube/support/memory.h"

enum {
    MAX_INTERVALS = 100000 /* the last takes whatever comes later */
};

static hc_interval *interval_at(hc_intervals *self, hc_time now)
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
    hc_interval *it = interval_at(context, now);
    it->channel_wait_seconds += seconds;
    it->own_port_wait_seconds += circuit->claiming.channel == HC_PORT_OUT ? seconds : 0;
}

hc_observer hc_intervals_start(hc_intervals *self, hc_time length)
{
    *self = (hc_intervals){length, hc_allocate(MAX_INTERVALS, sizeof *self->all), 0};
    return (hc_observer){.context = self, .sent = on_sent, .waited = on_waited};
}
