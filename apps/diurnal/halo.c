#include "apps/diurnal/halo.h"

#include <cube.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "detect/trial.h"

enum {
    SIDES = 2,
    NO_SEND = -1
};

static const long DATA_OR_FINAL = INT32_MIN | 1 << DETECT_TRIAL_DATA | 1 << DETECT_TRIAL_FINAL;

typedef struct {
    int64_t serial; /* counts a sender's rows, so that one that was overtaken is ignored */
    double values[];
} row;

typedef struct {
    bool exists;
    long node;
    row *outgoing;
    long send_id;
    int64_t newest;
    bool heard;
} neighbour;

struct halo {
    strip *rows;
    size_t row_bytes;
    long message_bytes;
    row *incoming;
    neighbour neighbours[SIDES];
};

halo *halo_create(strip *rows, int grid)
{
    halo *self = program_allocate(1, sizeof *self);
    self->rows = rows;
    self->row_bytes = (size_t)grid * SPECIES * sizeof(double);
    self->message_bytes = (long)(sizeof(row) + self->row_bytes);
    self->incoming = program_allocate(1, (size_t)self->message_bytes);
    for (strip_side side = BELOW; side <= ABOVE; side++) {
        long node = mynode() + (side == BELOW ? -1 : 1);
        self->neighbours[side] =
            (neighbour){.exists = node >= 0 && node < numnodes(),
                        .node = node,
                        .outgoing = program_allocate(1, (size_t)self->message_bytes),
                        .send_id = NO_SEND};
    }
    return self;
}

void halo_destroy(halo *self)
{
    free(self->neighbours[BELOW].outgoing);
    free(self->neighbours[ABOVE].outgoing);
    free(self->incoming);
    free(self);
}

static void start_send(halo *self, strip_side side, long type)
{
    neighbour *other = &self->neighbours[side];
    other->outgoing->serial++;
    memcpy(other->outgoing->values, strip_edge(self->rows, side), self->row_bytes);
    other->send_id = isend(type, other->outgoing, self->message_bytes, other->node, 0);
}

static bool is_idle(neighbour *other)
{
    if (other->send_id != NO_SEND && msgdone(other->send_id)) {
        other->send_id = NO_SEND;
    }
    return other->send_id == NO_SEND;
}

void halo_offer(halo *self)
{
    for (strip_side side = BELOW; side <= ABOVE; side++) {
        if (self->neighbours[side].exists && is_idle(&self->neighbours[side])) {
            start_send(self, side, DETECT_TRIAL_DATA);
        }
    }
}

/* Returns the type of the message taken. */
static long take(halo *self, long selector)
{
    crecv(selector, self->incoming, self->message_bytes);
    long type = infotype();
    strip_side side = infonode() < mynode() ? BELOW : ABOVE;
    neighbour *other = &self->neighbours[side];
    if (self->incoming->serial > other->newest) {
        other->newest = self->incoming->serial;
        other->heard = type == DETECT_TRIAL_DATA;
        memcpy(strip_halo(self->rows, side), self->incoming->values, self->row_bytes);
    }
    return type;
}

bool halo_refresh(halo *self)
{
    while (iprobe(DETECT_TRIAL_DATA)) {
        take(self, DETECT_TRIAL_DATA);
    }
    const neighbour *both = self->neighbours;
    return both[BELOW].heard == both[BELOW].exists && both[ABOVE].heard == both[ABOVE].exists;
}

/* A long message may wait at its sender until it is received, so waiting for one's own to leave
 * while taking none could deadlock. */
static void finish_send(halo *self, neighbour *other)
{
    while (!is_idle(other)) {
        halo_refresh(self);
    }
}

void halo_settle(halo *self)
{
    int expected = 0;
    for (strip_side side = BELOW; side <= ABOVE; side++) {
        if (self->neighbours[side].exists) {
            finish_send(self, &self->neighbours[side]);
            start_send(self, side, DETECT_TRIAL_FINAL);
            expected++;
        }
    }
    while (expected > 0) {
        expected -= take(self, DATA_OR_FINAL) == DETECT_TRIAL_FINAL;
    }
    for (strip_side side = BELOW; side <= ABOVE; side++) {
        if (self->neighbours[side].exists) {
            msgwait(self->neighbours[side].send_id);
            self->neighbours[side].send_id = NO_SEND;
        }
    }
}
