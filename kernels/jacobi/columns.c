#include "kernels/jacobi/columns.h"

#include <cube.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/gossip/gossip.h"
#include "kernels/jacobi/blas.h"

static bool join_ring(jacobi_columns *self)
{
    self->ring = calloc((size_t)numnodes(), sizeof *self->ring);
    if (self->ring == NULL) {
        return false;
    }
    jacobi_track_ring(wiring_of_machine(), self->ring);
    for (long me = mynode(); self->ring[self->rank] != me;) {
        self->rank++;
    }
    self->first_pair = jacobi_track_first_pair(&self->track, self->rank);
    self->pair_count = jacobi_track_first_pair(&self->track, self->rank + 1) - self->first_pair;
    return true;
}

static size_t slot_bytes(const jacobi_columns *self)
{
    return (size_t)(self->vector_length + self->height) * sizeof(double);
}

bool jacobi_columns_create(jacobi_columns *self, const jacobi_layout *layout, int order,
                           bool vectors)
{
    *self = (jacobi_columns){.layout = layout,
                             .track = jacobi_track_start(order, (int)numnodes()),
                             .vector_length = vectors ? order : 0};
    if (!join_ring(self)) {
        return false;
    }
    self->height = layout->height(&self->track);
    self->stride = jacobi_stride(self->vector_length + self->height + 1);
    self->forced = self->pair_count > 0 && self->track.ranks > 1 &&
                   (long)slot_bytes(self) > gossip_pair_above();
    int count = 2 * self->pair_count;
    size_t slots = (size_t)count + 1;
    self->storage = calloc(slots * (size_t)self->stride, sizeof *self->storage);
    self->column = calloc(slots, sizeof *self->column);
    self->edges = calloc(slots, sizeof *self->edges);
    if (self->storage == NULL || self->column == NULL || self->edges == NULL) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        self->column[i] = self->storage + i * self->stride + self->vector_length;
    }
    self->spare = self->storage + count * self->stride + self->vector_length;
    return true;
}

void jacobi_columns_release(jacobi_columns *self)
{
    free(self->ring);
    free(self->storage);
    free(self->column);
    free(self->edges);
}

static bool is_odd_stage(const jacobi_columns *self)
{
    return (self->track.stage & 1) == 1;
}

int jacobi_columns_index(const jacobi_columns *self, int column)
{
    int position = 2 * self->first_pair + is_odd_stage(self) + column;
    return self->layout->index_at(&self->track, position < self->track.positions ? position : 0);
}

int jacobi_columns_first_row(const jacobi_columns *self, int column)
{
    return self->layout->banded ? jacobi_columns_index(self, column) : 0;
}

int jacobi_columns_length(const jacobi_columns *self, int column)
{
    return self->height + (self->layout->banded && (column & 1) == 0);
}

static void copy_slot(const jacobi_columns *self, double *to, const double *from)
{
    memcpy(to - self->vector_length, from - self->vector_length, slot_bytes(self));
}

void jacobi_columns_expect_shuffle(jacobi_columns *self)
{
    self->transfers[0] = irecv(FORCE_TYPE + JACOBI_TYPE_SHUFFLE + !is_odd_stage(self),
                               self->spare - self->vector_length, (long)slot_bytes(self));
}

/* On the way to an odd stage every rank's first column goes down the ring; on the way to an even
 * one its last column goes up. */
static void pass_on(jacobi_columns *self, const double *departing)
{
    if (self->track.ranks == 1) {
        copy_slot(self, self->spare, departing);
        return;
    }
    int step = is_odd_stage(self) ? self->track.ranks - 1 : 1;
    long neighbour = self->ring[(self->rank + step) % self->track.ranks];
    long type = JACOBI_TYPE_SHUFFLE + is_odd_stage(self);
    long bytes = (long)slot_bytes(self);
    if (self->forced) {
        type += FORCE_TYPE;
    } else {
        self->transfers[0] = irecv(type, self->spare - self->vector_length, bytes);
    }
    self->transfers[1] = isend(type, departing - self->vector_length, bytes, neighbour, 0);
}

/* Renumbers the columns for the new stage, and returns the one that has dropped off the end. */
static double *shift(jacobi_columns *self)
{
    int last = 2 * self->pair_count - 1;
    bool down = is_odd_stage(self);
    double *departing = self->column[down ? 0 : last];
    memmove(self->column + !down, self->column + down, (size_t)last * sizeof *self->column);
    self->column[down ? last : 0] = self->layout->banded ? self->spare : departing;
    return departing;
}

void jacobi_columns_start_shuffle(jacobi_columns *self)
{
    if (self->pair_count == 0) {
        jacobi_track_advance(&self->track);
        return;
    }
    if (self->layout->before_shuffle != NULL) {
        self->layout->before_shuffle(self);
    }
    jacobi_track_advance(&self->track);
    self->vacated = shift(self);
    if (self->layout->after_shift != NULL) {
        self->layout->after_shift(self);
    }
    pass_on(self, self->vacated);
    self->shuffling = true;
}

int jacobi_columns_awaiting_pair(const jacobi_columns *self)
{
    return is_odd_stage(self) ? self->pair_count - 1 : 0;
}

void jacobi_columns_finish_shuffle(jacobi_columns *self)
{
    if (!self->shuffling) {
        return;
    }
    self->shuffling = false;
    if (self->track.ranks > 1) {
        msgwait(self->transfers[0]);
        msgwait(self->transfers[1]);
    }
    if (self->layout->banded) {
        self->spare = self->vacated;
    } else {
        copy_slot(self, self->vacated, self->spare);
    }
}
