/* One sender's messages that have yet to arrive, by serial number. */
#ifndef HC_FLIGHTS_H
#define HC_FLIGHTS_H

#include "hypercube/trace/format.h"

/* All zero is empty. Those of `all` that have no message have landed. */
typedef struct {
    hc_flight *all;
    size_t count;
    size_t capacity;
    uint64_t first_serial;
} hc_flights;

/* Every message of the sender must be added, in order. The result lasts until the next. */
hc_flight *hc_flights_add(hc_flights *self, const hc_message *message, int64_t id);

static inline hc_flight *hc_flights_find(const hc_flights *self, const hc_message *message)
{
    return &self->all[message->serial - self->first_serial];
}

/* Notes the wait that its circuit has just ended. */
void hc_flight_wait(hc_flight *self, hc_time now);

void hc_flight_land(hc_flight *self);

#endif
