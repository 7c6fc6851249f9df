#include "kernels/gossip/script.h"

#include <cube.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/gossip/failure.h"

enum {
    FIRST_CAPACITY = 120,
    MOST_LINES = 1 << 26 /* on all nodes together: 2 GiB */
};

long gossip_script_add(gossip_script *self, gossip_line line)
{
    if (self->count == self->capacity) {
        long most = MOST_LINES / numnodes();
        if (self->count >= most) {
            gossip_fail("the schedule takes over %ld calls on each node; give it fewer segments, "
                        "or smaller groups",
                        most);
        }
        self->capacity = self->capacity ? 2 * self->capacity : FIRST_CAPACITY;
        self->capacity = self->capacity < most ? self->capacity : most;
        gossip_line *lines = gossip_pages(self->capacity * (long)sizeof line);
        if (self->lines) {
            memcpy(lines, self->lines, (size_t)self->count * sizeof line);
        }
        free(self->lines);
        self->lines = lines;
    }
    self->lines[self->count] = line;
    return self->count++;
}

long gossip_script_room(gossip_script *self, long bytes)
{
    if (bytes > INT32_MAX - self->room_bytes) {
        gossip_fail("the schedule needs over 2 GiB of room; give it fewer bytes");
    }
    self->room_bytes += bytes;
    return -self->room_bytes;
}

void gossip_script_report(gossip_script *self, long first, long count)
{
    gossip_script_add(
        self, (gossip_line){GOSSIP_REPORT, .other = (int32_t)first, .count = (int32_t)count});
}

void gossip_script_settle(gossip_script *self)
{
    if (self->room_bytes > 0 && !self->room_end) {
        self->room_end = (char *)gossip_pages(self->room_bytes) + self->room_bytes;
    }
}

static void copy(const gossip_line *line, char *to, const char *from)
{
    size_t bytes = (size_t)line->bytes;
    long to_step = line->at_step;
    long from_step = line->other_step;
    for (long left = line->count; left > 0; left--, to += to_step, from += from_step) {
        memcpy(to, from, bytes);
    }
}

static void add(double *restrict sums, const double *restrict terms, long count)
{
    for (long i = 0; i < count; i++) {
        sums[i] += terms[i];
    }
}

/* The commonest calls are tested first, since the node pays for each test. */
void gossip_script_play(const gossip_script *self, const gossip_round *round)
{
    gossip_line *lines = self->lines;
    char *all = round->all;
    char *room = self->room_end;
    for (long i = 0, count = self->count; i < count; i++) {
        gossip_line *line = lines + i;
        long call = line->call;
        long other = line->other;
        if (call == GOSSIP_WAIT) {
            msgwait(lines[other].id);
            continue;
        }
        long place = line->at;
        void *at = (place < 0 ? room : all) + place;
        if (call == GOSSIP_SEND) {
            line->id = (int32_t)isend(line->type, at, line->bytes, other, 0);
        } else if (call == GOSSIP_POST) {
            line->id = (int32_t)irecv(line->type, at, line->bytes);
        } else if (call == GOSSIP_REPORT) {
            if (round->work) {
                round->work(round->context, other, line->count);
            }
        } else if (call == GOSSIP_COPY) {
            copy(line, at, (other < 0 ? room : all) + other);
        } else {
            add(at, (void *)((other < 0 ? room : all) + other), line->bytes / (long)sizeof(double));
        }
    }
}

void gossip_script_clear(gossip_script *self)
{
    if (self->room_end) {
        free(self->room_end - self->room_bytes);
    }
    free(self->lines);
    *self = (gossip_script){0};
}
