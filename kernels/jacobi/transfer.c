/* Both ways, all receives are posted and a barrier is passed before anything is sent, so no long
 * message needs a system buffer. Node 0 is rank 0. */
#include "kernels/jacobi/transfer.h"

#include <cube.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/jacobi/blas.h"

bool jacobi_transfer_create(jacobi_transfer *self, const jacobi_columns *columns, int order)
{
    bool collects = columns->rank == 0 && columns->vector_length > 0;
    int count = collects ? columns->track.positions : 2 * columns->pair_count;
    *self = (jacobi_transfer){.order = order,
                              .buffer = calloc((size_t)(count * order) + 1, sizeof *self->buffer),
                              .receives = calloc((size_t)columns->track.ranks, sizeof(long)),
                              .pairs = calloc((size_t)order, sizeof *self->pairs)};
    return self->buffer != NULL && self->receives != NULL && self->pairs != NULL;
}

void jacobi_transfer_release(jacobi_transfer *self)
{
    free(self->buffer);
    free(self->receives);
    free(self->pairs);
}

static int first_position(const jacobi_columns *columns, int rank)
{
    return 2 * jacobi_track_first_pair(&columns->track, rank);
}

/* The bytes of a rank's packed columns, leaving out the positions from `limit` on. */
static long share_bytes(const jacobi_transfer *self, const jacobi_columns *columns, int rank,
                        int limit)
{
    int end = first_position(columns, rank + 1);
    long count = (end < limit ? end : limit) - first_position(columns, rank);
    return count > 0 ? count * self->order * (long)sizeof(double) : 0;
}

static void scatter(jacobi_transfer *self, const jacobi_columns *columns, const double *matrix)
{
    long bytes = share_bytes(self, columns, columns->rank, self->order);
    long receive = -1;
    if (columns->rank > 0 && bytes > 0) {
        receive = irecv(JACOBI_TYPE_MATRIX, self->buffer, bytes);
    }
    gsync();
    if (receive >= 0) {
        msgwait(receive);
    }
    if (columns->rank == 0) {
        for (int rank = 1; rank < columns->track.ranks; rank++) {
            csend(JACOBI_TYPE_MATRIX, matrix + first_position(columns, rank) * self->order,
                  share_bytes(self, columns, rank, self->order), columns->ring[rank], 0);
        }
        memcpy(self->buffer, matrix, (size_t)bytes);
    }
}

/* The dummy row and column stay zero, so they are never rotated. */
static void load_column(const jacobi_transfer *self, jacobi_columns *columns, int local)
{
    const double *source = self->buffer + local * self->order;
    double *elements = columns->column[local];
    int length = jacobi_columns_length(columns, local);
    for (int i = 0, row = jacobi_columns_first_row(columns, local); i < length; i++) {
        elements[i] = row < self->order ? self->scale * source[row] : 0;
        row = row + 1 < columns->track.positions ? row + 1 : 0;
    }
    int index = jacobi_columns_index(columns, local);
    if (index < columns->vector_length) {
        elements[index - columns->vector_length] = 1;
    }
}

void jacobi_transfer_distribute(jacobi_transfer *self, jacobi_columns *columns,
                                const double *matrix)
{
    scatter(self, columns, matrix);
    double largest = jacobi_largest(2 * columns->pair_count * self->order, self->buffer);
    double work;
    gdhigh(&largest, 1, &work);
    self->scale = jacobi_scale(largest);
    for (int local = 0; local < 2 * columns->pair_count; local++) {
        load_column(self, columns, local);
    }
}

/* Leaves them in node 0's buffer, by position. */
static void gather_vectors(jacobi_transfer *self, const jacobi_columns *columns)
{
    int positions = columns->track.positions;
    for (int local = 0; local < 2 * columns->pair_count; local++) {
        memcpy(self->buffer + local * self->order, columns->column[local] - self->order,
               (size_t)self->order * sizeof(double));
    }
    int senders = columns->rank == 0 ? columns->track.ranks : 0;
    for (int rank = 1; rank < senders; rank++) {
        self->receives[rank] = irecv(JACOBI_TYPE_VECTORS + rank,
                                     self->buffer + first_position(columns, rank) * self->order,
                                     share_bytes(self, columns, rank, positions));
    }
    gsync();
    if (columns->rank > 0 && columns->pair_count > 0) {
        csend(JACOBI_TYPE_VECTORS + columns->rank, self->buffer,
              share_bytes(self, columns, columns->rank, positions), 0, 0);
    }
    for (int rank = 1; rank < senders; rank++) {
        msgwait(self->receives[rank]);
    }
}

void jacobi_transfer_collect(jacobi_transfer *self, const jacobi_columns *columns,
                             const double *diagonal, jacobi_result *result)
{
    if (columns->vector_length > 0) {
        gather_vectors(self, columns);
    }
    for (int position = 0; position < columns->track.positions; position++) {
        int column = jacobi_track_column(&columns->track, position);
        if (column < self->order) {
            self->pairs[column] = (jacobi_eigenpair){
                diagonal[columns->layout->index_at(&columns->track, position)],
                result->vectors != NULL ? self->buffer + position * self->order : NULL};
        }
    }
    jacobi_result_fill(result, self->order, self->pairs, self->scale);
}
