/* The paper's layout: whole columns, so every element off the diagonal is updated twice.
 *
 * Rows keep the matrix's own numbering, and partners change places by exchanging pointers. A
 * rotation that is skipped therefore costs nothing. */
#include "kernels/jacobi/blas.h"
#include "kernels/jacobi/columns.h"

static int height(const jacobi_track *track)
{
    return track->positions;
}

static jacobi_pivot read_pivot(const jacobi_columns *self, int pair,
                               const jacobi_rotation *rotation)
{
    const double *p = self->column[2 * pair];
    const double *q = self->column[2 * pair + 1];
    return (jacobi_pivot){
        .pp = p[rotation->p], .qq = q[rotation->q], .pq = q[rotation->p], .qp = p[rotation->q]};
}

static void rotate_columns(jacobi_columns *self, int pair, const jacobi_rotation *rotation)
{
    if (jacobi_is_performed(rotation)) {
        int length = self->vector_length + self->height;
        drot_(&length, self->column[2 * pair] - self->vector_length, &JACOBI_UNIT_STEP,
              self->column[2 * pair + 1] - self->vector_length, &JACOBI_UNIT_STEP,
              &rotation->cosine, &rotation->sine);
    }
}

static void rotate_rows(jacobi_columns *self, int rank, const jacobi_rotation *rotations, int count)
{
    (void)rank;
    int length = 2 * self->pair_count;
    double *rows = self->storage + self->vector_length;
    for (const jacobi_rotation *rotation = rotations; rotation < rotations + count; rotation++) {
        if (jacobi_is_performed(rotation)) {
            drot_(&length, rows + rotation->p, &self->stride, rows + rotation->q, &self->stride,
                  &rotation->cosine, &rotation->sine);
        }
    }
}

static void settle(jacobi_columns *self, int pair, const jacobi_rotation *rotation,
                   const jacobi_pivot *pivot)
{
    double *p = self->column[2 * pair];
    double *q = self->column[2 * pair + 1];
    jacobi_store_pivot(pivot, rotation, p, q);
    self->column[2 * pair] = q;
    self->column[2 * pair + 1] = p;
}

const jacobi_layout jacobi_whole_layout = {.height = height,
                                           .index_at = jacobi_track_column,
                                           .pivot = read_pivot,
                                           .rotate_columns = rotate_columns,
                                           .rotate_rows = rotate_rows,
                                           .settle = settle};
