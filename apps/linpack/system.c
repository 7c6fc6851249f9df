#include "apps/linpack/system.h"

#include <cube.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "apps/linpack/blas.h"
#include "hypercube/support/random.h"
#include "kernels/program/program.h"

/* Each element has a generator of its own, so that any node can make any element. */
static void fill(linpack_system *self)
{
    uint64_t base = hc_random_next(&(hc_random){self->seed});
    int *global_rows = program_allocate((size_t)self->leading, sizeof *global_rows);
    for (int i = 0; i < self->rows; i++) {
        global_rows[i] = linpack_global(&self->grid.down, i);
    }
    for (int j = 0; j < self->columns; j++) {
        uint64_t first = base + ((uint64_t)linpack_global(&self->grid.across, j) << 32);
        double *column = linpack_at(self, 0, j);
        for (int i = 0; i < self->rows; i++) {
            hc_random random = {first + (uint64_t)global_rows[i]};
            column[i] = hc_random_real(&random) - 0.5;
        }
    }
    free(global_rows);
}

linpack_system linpack_system_make(linpack_grid grid, int order, uint64_t seed, bool is_skeleton)
{
    linpack_system self = {.grid = grid, .order = order, .seed = seed, .is_skeleton = is_skeleton};
    self.rows = linpack_local(&grid.down, order);
    self.columns = linpack_local(&grid.across, order + 1);
    /* An odd multiple of 8, so that the elements of a row do not share a set of the cache. */
    self.leading = (self.rows + 7) / 8 * 8 | 8;
    self.values = program_allocate((size_t)self.leading * (size_t)self.columns + 1, sizeof(double));
    self.x = program_allocate((size_t)self.columns + 1, sizeof(double));
    if (is_skeleton) {
        nx_blas_skip();
    } else {
        fill(&self);
    }
    return self;
}

void linpack_system_free(linpack_system *self)
{
    free(self->values);
    free(self->x);
}

/* Unlike fmax, this keeps a NaN, which must fail the check. */
static double larger_magnitude(double largest, double value)
{
    return isnan(value) || fabs(value) > largest ? fabs(value) : largest;
}

/* A row's residual, and its sums of magnitudes in A and in b. */
typedef struct {
    double residual;
    double matrix;
    double b;
} row_sums;

/* Adds this node's share to `sums`, which has a place for every row. */
static void add_local_sums(const linpack_system *self, row_sums *sums)
{
    row_sums *local = program_allocate((size_t)self->leading, sizeof *local);
    for (int j = 0; j < self->columns; j++) {
        bool is_b = linpack_global(&self->grid.across, j) == self->order;
        double x = is_b ? -1 : self->x[j];
        const double *column = linpack_at(self, 0, j);
        for (int i = 0; i < self->rows; i++) {
            local[i].residual += column[i] * x;
            *(is_b ? &local[i].b : &local[i].matrix) += fabs(column[i]);
        }
    }
    for (int i = 0; i < self->rows; i++) {
        sums[linpack_global(&self->grid.down, i)] = local[i];
    }
    free(local);
}

double linpack_scaled_residual(linpack_system *self)
{
    fill(self);
    row_sums *sums = program_allocate(2 * (size_t)self->order, sizeof *sums);
    add_local_sums(self, sums);
    gdsum(&sums->residual, 3L * self->order, &sums[self->order].residual);
    row_sums norm = {0};
    for (int i = 0; i < self->order; i++) {
        norm.residual = larger_magnitude(norm.residual, sums[i].residual);
        norm.matrix = larger_magnitude(norm.matrix, sums[i].matrix);
        norm.b = larger_magnitude(norm.b, sums[i].b);
    }
    free(sums);
    double x_norm = 0;
    for (int j = 0; j < self->columns; j++) {
        x_norm = larger_magnitude(x_norm, self->x[j]);
    }
    double work;
    gdhigh(&x_norm, 1, &work);
    return norm.residual / (DBL_EPSILON / 2 * self->order * (norm.matrix * x_norm + norm.b));
}
