#include "apps/gossip/trial.h"

#include <cube.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "apps/gossip/pieces.h"
#include "kernels/program/program.h"

#define LATENESS_SECONDS 2e-3

bool gossip_trial_is_unchecked;
void (*gossip_trial_inspect)(void);

void gossip_trial_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "gossip: node %ld ", mynode());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static char *piece_of(const gossip_trial *self, long node)
{
    return self->all + gossip_offset(self->plan, node);
}

static long length_of(const gossip_trial *self, long node)
{
    return piece_of(self, node + 1) - piece_of(self, node);
}

static long total_of(const gossip_trial *self)
{
    return gossip_offset(self->plan, numnodes());
}

static char *guard_of(const gossip_trial *self)
{
    return self->all + (self->task == GOSSIP_ALLTOALL ? 2 : 1) * total_of(self);
}

/* In a complete exchange, the blocks for each node are those of a turn of their own. */
static long turn_for(const gossip_trial *self, long node)
{
    return self->turn + (self->task == GOSSIP_ALLTOALL ? node : 0);
}

static long first_wrong_byte(const gossip_trial *self, long node)
{
    const char *piece = piece_of(self, node);
    long bytes = length_of(self, node);
    return self->task == GOSSIP_ALLREDUCE
               ? gossip_pieces_check_sums(piece, bytes, piece - self->all, self->turn)
               : gossip_pieces_check(piece, bytes, node, turn_for(self, mynode()));
}

static void put_data(const gossip_trial *self)
{
    long me = mynode();
    if (self->task == GOSSIP_GOSSIP) {
        gossip_pieces_fill(piece_of(self, me), length_of(self, me), me, self->turn);
    } else if (self->task == GOSSIP_ALLREDUCE) {
        gossip_pieces_fill_terms(self->all, total_of(self), self->turn);
    }
    for (long node = 0; self->task == GOSSIP_BROADCAST && me == self->root && node < numnodes();
         node++) {
        gossip_pieces_fill(piece_of(self, node), length_of(self, node), node, self->turn);
    }
    for (long node = 0; self->task == GOSSIP_ALLTOALL && node < numnodes(); node++) {
        gossip_pieces_fill(piece_of(self, node) + total_of(self), length_of(self, node), me,
                           turn_for(self, node));
    }
    gossip_pieces_fill(guard_of(self), GOSSIP_GUARD_BYTES, numnodes(), self->turn);
}

static void check_result(const gossip_trial *self)
{
    for (long node = 0; node < numnodes(); node++) {
        long wrong = first_wrong_byte(self, node);
        if (wrong >= 0) {
            gossip_trial_fail("has wrong bytes in node %ld's piece, from byte %ld of %ld", node,
                              wrong, length_of(self, node));
        }
        if (self->task == GOSSIP_ALLTOALL &&
            gossip_pieces_check(piece_of(self, node) + total_of(self), length_of(self, node),
                                mynode(), turn_for(self, node)) >= 0) {
            gossip_trial_fail("has changed its outgoing block for node %ld", node);
        }
    }
    if (gossip_pieces_check(guard_of(self), GOSSIP_GUARD_BYTES, numnodes(), self->turn) >= 0) {
        gossip_trial_fail("has bytes written past the end of the result");
    }
}

void gossip_trial_work(void *context, long first, long count)
{
    const gossip_trial *self = context;
    long start = gossip_offset(self->plan, first);
    gossip_work_on(&self->load, self->all + start,
                   gossip_offset(self->plan, first + count) - start);
}

gossip_times gossip_trial_time(gossip_trial *self, double start_seconds)
{
    gossip *plan = self->plan;
    char *all = self->all;
    gossip_work callback = gossip_work_is_any(&self->load) ? gossip_trial_work : NULL;
    put_data(self);
    double ready = dclock();
    gossip_sleep_until(start_seconds);

    /* The first two readings give the cost of a reading, which is no part of the gossip. */
    double before = dclock();
    double start = dclock();
    gossip_run(plan, all, callback, self);
    double end = dclock();

    if (!gossip_trial_is_unchecked) {
        check_result(self);
    }
    return (gossip_times){ready, start, end - (start - before)};
}

static void note_arrival(void *context, long first, long count)
{
    gossip_trial *self = context;
    if (first < 0 || count > numnodes() - first) {
        gossip_trial_fail("told gossip_arrived of nodes %ld to %ld, which do not all exist", first,
                          first + count - 1);
    }
    for (long node = first; node < first + count; node++) {
        if (self->reported[node]) {
            gossip_trial_fail("told gossip_arrived of node %ld's piece twice", node);
        }
        if (first_wrong_byte(self, node) >= 0) {
            gossip_trial_fail("told gossip_arrived of node %ld's piece while it had wrong bytes",
                              node);
        }
        self->reported[node] = true;
    }
}

/* The first run is in step, as the timed one is. */
void gossip_trial_check(gossip_trial *self, long turns)
{
    self->reported = program_allocate((size_t)numnodes(), sizeof *self->reported);
    for (self->turn = 0; self->turn < turns; self->turn++) {
        put_data(self);
        gossip_pass_time(self->turn ? LATENESS_SECONDS * (double)((mynode() + self->turn) % 3) : 0);
        gossip_run(self->plan, self->all, note_arrival, self);
        if (gossip_trial_inspect) {
            gossip_trial_inspect();
        }
        check_result(self);
        for (long node = 0; node < numnodes(); node++) {
            if (!self->reported[node]) {
                gossip_trial_fail("never told gossip_arrived of node %ld's piece", node);
            }
            self->reported[node] = false;
        }
    }
    free(self->reported);
}
