/* One node's columns, and their shuffle round the ring between stages.
 *
 * Columns and pairs are numbered locally: pair i is the columns 2i and 2i + 1. A layout says which
 * elements of a column are kept, and how rotations are applied to them. */
#ifndef JACOBI_COLUMNS_H
#define JACOBI_COLUMNS_H

#include "kernels/jacobi/rotation.h"
#include "kernels/jacobi/track.h"

/* Message types. Each has one sender for a given receiver, so matching cannot depend on timing. */
enum {
    JACOBI_TYPE_MATRIX = 910000000,
    JACOBI_TYPE_SHUFFLE = 910000001, /* plus the parity of the stage */
    JACOBI_TYPE_VECTORS = 910100000, /* plus the sender's rank */
    JACOBI_TYPE_EDGES = 910200000    /* plus the position of the first sending column */
};

typedef struct jacobi_layout jacobi_layout;

typedef struct {
    const jacobi_layout *layout;
    jacobi_track track;
    int *ring; /* the node of each rank */
    int rank;
    int first_pair;
    int pair_count; /* 0 on a node that the matrix is too small to reach */

    /* A slot is a column's eigenvector, if those are wanted, and then its elements. Slots lie
     * `stride` apart, so that a row is one vector for the BLAS. */
    int vector_length;
    int height;
    int stride;
    double *storage;
    double **column; /* the elements of each */
    double *spare;   /* the same for one more slot, in which the next column arrives */

    /* While a column is on its way: the ids of its receive and of the matching send. */
    bool shuffling;
    bool forced; /* it goes as a force type, whose receive is posted a gossip ahead */
    long transfers[2];
    double *vacated;
    double *edges; /* see band.c */
} jacobi_columns;

struct jacobi_layout {
    /* How many elements travel with a column. A slot has room for one more. */
    int (*height)(const jacobi_track *track);

    /* The index, for rows and columns alike, of what stands at a position. */
    int (*index_at)(const jacobi_track *track, int position);

    /* Whether a column's elements begin at its diagonal, and its slot follows from its position.
     * If not they begin at row 0, and the first 2 * pair_count slots are used in any order. */
    bool banded;

    /* A stage: read the pivots; rotate each pair's columns; then the rows of each rank, given at
     * least its performed rotations in order; then store the pivots and let partners change places.
     */
    jacobi_pivot (*pivot)(const jacobi_columns *self, int pair, const jacobi_rotation *rotation);
    void (*rotate_columns)(jacobi_columns *self, int pair, const jacobi_rotation *rotation);
    void (*rotate_rows)(jacobi_columns *self, int rank, const jacobi_rotation *rotations,
                        int count);
    void (*settle)(jacobi_columns *self, int pair, const jacobi_rotation *rotation,
                   const jacobi_pivot *pivot);

    /* If not null, these run just before a shuffle starts, and when the table has shifted. */
    void (*before_shuffle)(jacobi_columns *self);
    void (*after_shift)(jacobi_columns *self);
};

extern const jacobi_layout jacobi_whole_layout;
extern const jacobi_layout jacobi_band_layout;

/* Returns false if there is no memory. Either way, jacobi_columns_release frees what there is. */
bool jacobi_columns_create(jacobi_columns *self, const jacobi_layout *layout, int order,
                           bool vectors);
void jacobi_columns_release(jacobi_columns *self);

/* A local column's index, that of the row in which its elements begin, and how many it has. */
int jacobi_columns_index(const jacobi_columns *self, int column);
int jacobi_columns_first_row(const jacobi_columns *self, int column);
int jacobi_columns_length(const jacobi_columns *self, int column);

/* Posts the receive of a forced shuffle. A gossip must follow before the shuffle starts: no node
 * can finish that until all have begun it, so it serves as the message that says they are ready. */
void jacobi_columns_expect_shuffle(jacobi_columns *self);

/* Moves to the next stage. Until the shuffle is finished, the pair that awaits a column must be
 * left alone. Finishing twice does no harm. */
void jacobi_columns_start_shuffle(jacobi_columns *self);
int jacobi_columns_awaiting_pair(const jacobi_columns *self);
void jacobi_columns_finish_shuffle(jacobi_columns *self);

#endif
