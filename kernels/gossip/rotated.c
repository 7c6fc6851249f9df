/* Johnsson and Ho's schedule for all-port nodes.
 *
 * In a cube of d dimensions, each piece is cut into d parts. Part j of every piece travels in lane
 * j, a dimension exchange that starts at dimension j and goes round. In every step each lane is on
 * another dimension, so all of a node's channels are busy.
 *
 * A lane keeps its parts packed. Part number r in it is from the node whose address is this one's
 * XOR r rotated left by j bits. The neighbour's lane, in its order, continues this order, so a step
 * sends the whole lane and appends what comes. */
#include <cube.h>
#include <string.h>

#include "kernels/gossip/strategies.h"

enum {
    MAX_LANES = 16
};

typedef struct {
    char *parts;
    long filled;   /* bytes */
    long unpacked; /* of those */
    long sent;
    long received;
} lane;

typedef struct {
    const gossip_round *round;
    long count;
    long room; /* of each lane */
    lane lanes[MAX_LANES];
    /* The last division is remembered: it is slow on the i860, and lengths are often equal. */
    long length;
    long share;
} schedule;

/* Returns the length of part j of a node's piece, and sets `place` to where it belongs. */
static long find_part(schedule *self, long node, long j, char **place)
{
    long length = self->round->lengths[node];
    if (length != self->length) {
        self->length = length;
        self->share = (length + self->count - 1) / self->count;
    }
    long start = j * self->share < length ? j * self->share : length;
    *place = gossip_piece(self->round, node) + start;
    return self->share < length - start ? self->share : length - start;
}

static void open_lanes(schedule *self)
{
    const gossip_round *round = self->round;
    self->room = round->offsets[round->nodes] / self->count + round->nodes;
    char *room = gossip_scratch(round, self->count * self->room);
    for (long j = 0; j < self->count; j++) {
        char *place;
        long bytes = find_part(self, round->me, j, &place);
        self->lanes[j] = (lane){.parts = room + j * self->room, .filled = bytes, .unpacked = bytes};
        memcpy(self->lanes[j].parts, place, (size_t)bytes);
    }
}

static void start_step(schedule *self, long step)
{
    const gossip_round *round = self->round;
    for (long j = 0; j < self->count; j++) {
        lane *it = &self->lanes[j];
        long dimension = j + step < self->count ? j + step : j + step - self->count;
        long type = round->type + dimension;
        it->received = irecv(type, it->parts + it->filled, self->room - it->filled);
        it->sent = isend(type, it->parts, it->filled, round->me ^ 1L << dimension, 0);
    }
}

static void finish_step(schedule *self)
{
    for (lane *it = self->lanes; it < self->lanes + self->count; it++) {
        msgwait(it->sent);
        msgwait(it->received);
        it->filled += infocount();
    }
}

/* Puts the parts that a step brought in their places. */
static void unpack_step(schedule *self, long step)
{
    const gossip_round *round = self->round;
    for (long j = 0; j < self->count; j++) {
        lane *it = &self->lanes[j];
        for (long r = 1L << step; r < 2L << step; r++) {
            long rotated = (r << j | r >> (self->count - j)) & (round->nodes - 1);
            char *place;
            long bytes = find_part(self, round->me ^ rotated, j, &place);
            if (bytes > 0) {
                memcpy(place, it->parts + it->unpacked, (size_t)bytes);
                it->unpacked += bytes;
            }
        }
    }
}

void gossip_by_rotated(const gossip_round *round)
{
    schedule self = {.round = round, .count = nodedim()};
    if (self.count > 0) {
        open_lanes(&self);
        start_step(&self, 0);
    }
    for (long step = 0; step < self.count; step++) {
        finish_step(&self);
        if (step + 1 < self.count) {
            start_step(&self, step + 1);
        }
        unpack_step(&self, step);
    }
    gossip_arrived(round, 0, round->nodes);
}
