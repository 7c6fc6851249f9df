/* Back substitution by blocks. Each node keeps its own share of b - U x, and a block's shares are
 * summed along their row of nodes only when that block of x is due. */
#include <stdlib.h>

#include "apps/linpack/blas.h"
#include "apps/linpack/system.h"
#include "kernels/program/program.h"

static void solve_block(linpack_system *self, int first, int width, double *share)
{
    const linpack_line *down = &self->grid.down;
    const linpack_line *across = &self->grid.across;
    int row = linpack_local(down, first);
    int column = linpack_local(across, first);
    bool holds_rows = down->place == linpack_owner(down, first);
    if (holds_rows) {
        linpack_tree_sum(across, linpack_owner(across, first), share + row, width);
    }
    if (across->place != linpack_owner(across, first)) {
        return;
    }
    double *x = self->x + column;
    if (holds_rows) {
        dcopy_(&width, share + row, &UNIT_STEP, x, &UNIT_STEP);
        dtrsv_("U", "N", "N", &width, linpack_at(self, row, column), &self->leading, x, &UNIT_STEP,
               1, 1, 1);
    }
    linpack_tree_broadcast(down, linpack_owner(down, first), x, width);
    dgemv_("N", &row, &width, &MINUS_ONE, linpack_at(self, 0, column), &self->leading, x,
           &UNIT_STEP, &ONE, share, &UNIT_STEP, 1);
}

void linpack_back_substitute(linpack_system *self)
{
    double *share = program_allocate((size_t)self->leading, sizeof *share);
    if (self->grid.across.place == linpack_owner(&self->grid.across, self->order)) {
        dcopy_(&self->rows, linpack_at(self, 0, self->columns - 1), &UNIT_STEP, share, &UNIT_STEP);
    }
    int block = self->grid.down.block;
    for (int end = self->order; end > 0;) {
        int first = (end - 1) / block * block;
        solve_block(self, first, end - first, share);
        end = first;
    }
    free(share);
}
