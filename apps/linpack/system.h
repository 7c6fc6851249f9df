/* A random system A x = b, spread over the grid. Every node calls each function. */
#ifndef LINPACK_SYSTEM_H
#define LINPACK_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

#include "apps/linpack/grid.h"

typedef struct {
    linpack_grid grid;
    int order;
    uint64_t seed;
    bool is_skeleton; /* it has no values, and its pivots are drawn by lot */
    double *values;   /* this node's part of A, by columns; b is column `order` */
    int rows;
    int columns;
    int leading;
    double *x; /* by local column; each element is known down its column of nodes */
} linpack_system;

/* The system depends on its order and seed alone. Release it with linpack_system_free. */
linpack_system linpack_system_make(linpack_grid grid, int order, uint64_t seed, bool is_skeleton);
void linpack_system_free(linpack_system *self);

static inline double *linpack_at(const linpack_system *self, int row, int column)
{
    return self->values + (size_t)column * (size_t)self->leading + (size_t)row;
}

/* Gaussian elimination with partial pivoting. It leaves U, and b transformed alike. */
void linpack_eliminate(linpack_system *self);

/* Finds x from what elimination left. */
void linpack_back_substitute(linpack_system *self);

/* |A x - b| / (eps n (|A| |x| + |b|)) in the infinity norm, against A and b made afresh. */
double linpack_scaled_residual(linpack_system *self);

#endif
