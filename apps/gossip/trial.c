#include "apps/gossip/trial.h"

#include <cube.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "apps/gossip/pieces.h"
#include "kernels/program/program.h"

enum {
    GUARD_BYTES = 64 /* checked after the result, as if they were one more node's piece */
};

#define LATENESS_SECONDS 2e-3

typedef struct {
    gossip *plan;
    char *all;
    long turn;
    double work_per_byte;
    bool *reported;
} trial;

__attribute__((format(printf, 1, 2))) static _Noreturn void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "gossip: node %ld ", mynode());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static struct timespec split(double seconds)
{
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

static void pass_time(double seconds)
{
    if (seconds > 0) {
        struct timespec duration = split(seconds);
        nanosleep(&duration, NULL);
    }
}

/* To a moment rather than for a while: half a nanosecond between two nodes can decide which gets a
 * channel, and would make a case depend on the ones before it. */
static void sleep_until(double seconds)
{
    struct timespec moment = split(seconds);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &moment, NULL);
}

static char *piece_of(const trial *self, long node)
{
    return self->all + gossip_offset(self->plan, node);
}

static long length_of(const trial *self, long node)
{
    return node == numnodes() ? GUARD_BYTES : piece_of(self, node + 1) - piece_of(self, node);
}

static long first_wrong_byte(const trial *self, long node)
{
    return gossip_pieces_check(piece_of(self, node), length_of(self, node), node, self->turn);
}

static trial open_trial(gossip *plan)
{
    size_t bytes = (size_t)gossip_offset(plan, numnodes()) + GUARD_BYTES;
    return (trial){.plan = plan, .all = program_allocate(bytes, 1)};
}

static void put_own_piece(const trial *self)
{
    gossip_pieces_fill(piece_of(self, mynode()), length_of(self, mynode()), mynode(), self->turn);
    gossip_pieces_fill(piece_of(self, numnodes()), GUARD_BYTES, numnodes(), self->turn);
}

static void check_result(const trial *self)
{
    for (long node = 0; node < numnodes(); node++) {
        long wrong = first_wrong_byte(self, node);
        if (wrong >= 0) {
            fail("has wrong bytes in node %ld's piece, from byte %ld of %ld", node, wrong,
                 length_of(self, node));
        }
    }
    if (first_wrong_byte(self, numnodes()) >= 0) {
        fail("has bytes written past the end of the result");
    }
}

static void work(void *context, long first, long count)
{
    const trial *self = context;
    long bytes = gossip_offset(self->plan, first + count) - gossip_offset(self->plan, first);
    pass_time((double)bytes * self->work_per_byte);
}

double gossip_trial_time(gossip *plan, double work_per_byte, double start_seconds,
                         double *ready_seconds)
{
    trial self = open_trial(plan);
    self.work_per_byte = work_per_byte;
    gossip_work callback = work_per_byte > 0 ? work : NULL;
    put_own_piece(&self);
    *ready_seconds = dclock();
    sleep_until(start_seconds);

    /* The first two readings give the cost of a reading, which is no part of the gossip. */
    double before = dclock();
    double start = dclock();
    gossip_run(plan, self.all, callback, &self);
    double end = dclock();

    check_result(&self);
    free(self.all);
    return end - start - (start - before);
}

static void note_arrival(void *context, long first, long count)
{
    trial *self = context;
    if (first < 0 || count > numnodes() - first) {
        fail("told gossip_arrived of nodes %ld to %ld, which do not all exist", first,
             first + count - 1);
    }
    for (long node = first; node < first + count; node++) {
        if (self->reported[node]) {
            fail("told gossip_arrived of node %ld's piece twice", node);
        }
        if (first_wrong_byte(self, node) >= 0) {
            fail("told gossip_arrived of node %ld's piece while it had wrong bytes", node);
        }
        self->reported[node] = true;
    }
}

void gossip_trial_check(gossip *plan, long turns)
{
    trial self = open_trial(plan);
    self.reported = program_allocate((size_t)numnodes(), sizeof *self.reported);
    for (; self.turn < turns; self.turn++) {
        put_own_piece(&self);
        pass_time(LATENESS_SECONDS * (double)((mynode() + self.turn) % 3));
        gossip_run(plan, self.all, note_arrival, &self);
        check_result(&self);
        for (long node = 0; node < numnodes(); node++) {
            if (!self.reported[node]) {
                fail("never told gossip_arrived of node %ld's piece", node);
            }
            self.reported[node] = false;
        }
    }
    free(self.reported);
    free(self.all);
}
