#include "apps/nxrun/trace/flights.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static void make_room(nxrun_flights *self)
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

nxrun_flight *nxrun_flights_add(nxrun_flights *self, const hc_message *message, int64_t id)
{
    if (self->count == self->capacity) {
        make_room(self);
    }
    self->all[self->count] = (nxrun_flight){.message = message, .id = id};
    return &self->all[self->count++];
}

void nxrun_flight_wait(nxrun_flight *self, hc_time now)
{
    const hc_circuit *circuit = &self->message->transfer.circuit;
    nxrun_channel_wait wait = {circuit->claiming, nxrun_nanoseconds(circuit->waiting_since),
                               nxrun_nanoseconds(now)};
    if (wait.end > wait.begin) {
        self->waits = hc_reallocate(self->waits, self->wait_count + 1, sizeof wait);
        self->waits[self->wait_count++] = wait;
    }
}

void nxrun_flight_land(nxrun_flight *self)
{
    if (self->waits) {
        free(self->waits);
    }
    self->message = NULL;
}
