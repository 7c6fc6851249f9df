/* The caterpillar-track ordering, and its place on the cube.
 *
 * The columns stand in a row of positions, with a dummy to make their number even. Even stages
 * pair the positions (0,1) (2,3) ..., odd stages (1,2) (3,4) ..., and partners then change places.
 * A column so walks to one end, rests for a stage and walks back. After as many stages as there
 * are positions, a sweep, it has met every other column once and the row is reversed.
 *
 * Pair k is the positions 2k and 2k + 1, or one more in an odd stage. The last pair of an odd
 * stage wraps round to hold the two resting columns, and is idle. Each rank of a ring owns a run
 * of pairs, so between stages it passes on one column and takes one. */
#ifndef JACOBI_TRACK_H
#define JACOBI_TRACK_H

#include <stdbool.h>

#include "kernels/wiring/wiring.h"

typedef struct {
    int positions;
    int pairs;
    int ranks; /* those that own pairs, which in a small matrix is not all */
    int stage; /* counts round two sweeps, after which every column is back */
} jacobi_track;

jacobi_track jacobi_track_start(int order, int nodes);

void jacobi_track_advance(jacobi_track *self);

/* The column of the matrix that stands at `position` in this stage. */
int jacobi_track_column(const jacobi_track *self, int position);

bool jacobi_track_is_idle(const jacobi_track *self, int pair);

/* A rank's run ends where the next one's begins. Any rank from 0 up may be asked for. */
int jacobi_track_first_pair(const jacobi_track *self, int rank);
int jacobi_track_owner(const jacobi_track *self, int pair);

/* Lists the nodes by rank. On a cube that is Gray-code order, leaving out those that it lacks. */
void jacobi_track_ring(wiring machine, int *ring);

#endif
