/* One sender's messages that have yet to arrive, by serial number. */
#ifndef NXRUN_FLIGHTS_H
#define NXRUN_FLIGHTS_H

#include "apps/nxrun/trace/format.h"

/* All zero is empty. Those of `all` that have no message have landed. */
typedef struct {
    nxrun_flight *all;
    size_t count;
    size_t capacity;
    uint64_t first_serial;
} nxrun_flights;

/* Every message of the sender must be added, in order. The result lasts until the next. */
nxrun_flight *nxrun_flights_add(nxrun_flights *self, const hc_message *message, int64_t id);

static inline nxrun_flight *nxrun_flights_find(const nxrun_flights *self, const hc_message *message)
{
    return &self->all[message->serial - self->first_serial];
}

/* Notes the wait that its circuit has just ended. */
void nxrun_flight_wait(nxrun_flight *self, hc_time now);

void nxrun_flight_land(nxrun_flight *self);

#endif
