#include "hypercube/trace/flights.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static void make_room(hc_flights *self)
{
    size_t landed = 0;
    while (landed < self->count && !self->all[landed].message) {
        landed++;
    }
    if (landed > self->count / 2) {
        self->count -= landed;
        self->first_serial += landed;
        memmove(self->all, self->all + landed, self->count * sizeof *self->all);
    } else {
        self->capacity = 2 * self->capacity + 8;
        self->all = hc_reallocate(self->all, self->capacity, sizeof *self->all);
    }
}

hc_flight *hc_flights_add(hc_flights *self, const hc_message *message, int64_t id)
{
    if (self->count == self->capacity) {
        make_room(self);
    }
    self->all[self->count] = (hc_flight){.message = message, .id = id};
    return &self->all[self->count++];
}

void hc_flight_wait(hc_flight *self, hc_time now)
{
    const hc_circuit *circuit = &self->message->transfer.circuit;
    hc_flight_delay wait = {circuit->claiming, hc_nanoseconds(circuit->waiting_since),
                            hc_nanoseconds(now)};
    if (wait.end > wait.begin) {
        self->waits = hc_reallocate(self->waits, self->wait_count + 1, sizeof wait);
        self->waits[self->wait_count++] = wait;
    }
}

void hc_flight_land(hc_flight *self)
{
    if (self->waits) {
        free(self->waits);
    }
    self->message = NULL;
}
