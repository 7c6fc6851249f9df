/* Right-looking blocked elimination. At each step one column of nodes factors a panel of
 * columns and passes it round the rows. The row of nodes that holds the panel's top then swaps
 * the pivot rows in, solves for a band of U and sends it down the columns, and every node
 * updates the rest of its matrix with one dgemm. There is no look-ahead. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/linpack/blas.h"
#include "apps/linpack/system.h"
#include "hypercube/support/random.h"
#include "kernels/program/program.h"

/* A node's best pivot for one column. It travels as doubles, without the unused end of `row`. */
typedef struct {
    double magnitude;
    double index;
    double row[LINPACK_MOST_BLOCK];
} candidate;

typedef struct {
    linpack_system *system;
    int first; /* the panel's first row and column in the whole matrix */
    int width;
    int rows_below; /* the counts of this node's rows under the top, and columns after the panel */
    int columns_after;

    /* These three are one message: the pivots' row numbers, the square top, and L below it. */
    double *pivots;
    double *top;
    double *lower;

    double *upper;    /* the band of U */
    double *outgoing; /* a row that is being swapped */
    double *incoming;
} step;

/* In a random matrix the pivot is as likely to be in one row as in any other. Every node draws the
 * same row, and its owner makes the best offer. */
static void draw_pivot(const step *self, int j, candidate *best)
{
    const linpack_system *system = self->system;
    int top = self->first + j;
    uint64_t lot = hc_random_next(&(hc_random){(system->seed << 32) + (uint64_t)top});
    int row = top + (int)((uint32_t)lot % (uint32_t)(system->order - top));
    best->magnitude = linpack_owner(&system->grid.down, row) == system->grid.down.place;
    best->index = row;
    best->row[j] = 1;
}

static void find_local_pivot(const step *self, int j, candidate *best)
{
    const linpack_system *system = self->system;
    int row = linpack_local(&system->grid.down, self->first + j);
    int column = linpack_local(&system->grid.across, self->first);
    int count = system->rows - row;
    best->magnitude = -1;
    if (count > 0) {
        row += idamax_(&count, linpack_at(system, row, column + j), &UNIT_STEP) - 1;
        dcopy_(&self->width, linpack_at(system, row, column), &system->leading, best->row,
               &UNIT_STEP);
        best->magnitude = fabs(best->row[j]);
        best->index = linpack_global(&system->grid.down, row);
    }
    if (system->is_skeleton) {
        draw_pivot(self, j, best);
    }
}

/* After each round a node knows the best of twice as many candidates. */
static void agree_on_pivot(const step *self, candidate *best)
{
    const linpack_line *down = &self->system->grid.down;
    int count = 2 + self->width;
    for (int reach = 1; reach < down->size; reach *= 2) {
        candidate other;
        linpack_exchange(down, &best->magnitude, down->place + reach, &other.magnitude,
                         down->place - reach, count);
        if (other.magnitude > best->magnitude ||
            (other.magnitude == best->magnitude && other.index < best->index)) {
            memcpy(best, &other, (size_t)count * sizeof(double));
        }
    }
}

/* Swaps two rows of the whole matrix, in `count` local columns from `column` on. */
static void swap_rows(const step *self, int one, int other, int column, int count)
{
    const linpack_system *system = self->system;
    const linpack_line *down = &system->grid.down;
    if (linpack_owner(down, one) != down->place) {
        int own = other;
        other = one;
        one = own;
    }
    if (one == other || linpack_owner(down, one) != down->place) {
        return;
    }
    double *row = linpack_at(system, linpack_local(down, one), column);
    int partner = linpack_owner(down, other);
    if (partner == down->place) {
        dswap_(&count, row, &system->leading,
               linpack_at(system, linpack_local(down, other), column), &system->leading);
        return;
    }
    dcopy_(&count, row, &system->leading, self->outgoing, &UNIT_STEP);
    linpack_exchange(down, self->outgoing, partner, self->incoming, partner, count);
    dcopy_(&count, self->incoming, &UNIT_STEP, row, &system->leading);
}

static void factor_panel(const step *self)
{
    const linpack_system *system = self->system;
    int column = linpack_local(&system->grid.across, self->first);
    candidate best = {0};
    for (int j = 0; j < self->width; j++) {
        find_local_pivot(self, j, &best);
        agree_on_pivot(self, &best);
        swap_rows(self, self->first + j, (int)best.index, column, self->width);
        self->pivots[j] = best.index;
        dcopy_(&self->width, best.row, &UNIT_STEP, self->top + j, &self->width);

        int row = linpack_local(&system->grid.down, self->first + j + 1);
        int rows = system->rows - row;
        int columns = self->width - j - 1;
        double reciprocal = 1 / best.row[j];
        double *multipliers = linpack_at(system, row, column + j);
        dscal_(&rows, &reciprocal, multipliers, &UNIT_STEP);
        dger_(&rows, &columns, &MINUS_ONE, multipliers, &UNIT_STEP, best.row + j + 1, &UNIT_STEP,
              multipliers + system->leading, &system->leading);
    }
    if (self->rows_below > 0) {
        dlacpy_("A", &self->rows_below, &self->width,
                linpack_at(system, system->rows - self->rows_below, column), &system->leading,
                self->lower, &self->rows_below, 1);
    }
}

static void update_rest(const step *self)
{
    const linpack_system *system = self->system;
    const linpack_line *down = &system->grid.down;
    int column = system->columns - self->columns_after;
    for (int j = 0; j < self->width; j++) {
        swap_rows(self, self->first + j, (int)self->pivots[j], column, self->columns_after);
    }
    int top_owner = linpack_owner(down, self->first);
    if (down->place == top_owner) {
        double *band = linpack_at(system, linpack_local(down, self->first), column);
        dtrsm_("L", "L", "N", "U", &self->width, &self->columns_after, &ONE, self->top,
               &self->width, band, &system->leading, 1, 1, 1, 1);
        dlacpy_("A", &self->width, &self->columns_after, band, &system->leading, self->upper,
                &self->width, 1);
    }
    linpack_tree_broadcast(down, top_owner, self->upper, self->width * self->columns_after);
    if (self->rows_below > 0) {
        dgemm_("N", "N", &self->rows_below, &self->columns_after, &self->width, &MINUS_ONE,
               self->lower, &self->rows_below, self->upper, &self->width, &ONE,
               linpack_at(system, system->rows - self->rows_below, column), &system->leading, 1, 1);
    }
}

static void take_step(step *self)
{
    const linpack_system *system = self->system;
    const linpack_line *across = &system->grid.across;
    int end = self->first + self->width;
    self->rows_below = system->rows - linpack_local(&system->grid.down, end);
    self->columns_after = system->columns - linpack_local(across, end);
    self->top = self->pivots + self->width;
    self->lower = self->top + self->width * self->width;

    int panel_owner = linpack_owner(across, self->first);
    if (across->place == panel_owner) {
        factor_panel(self);
    }
    linpack_ring_broadcast(across, panel_owner, self->pivots,
                           self->width * (1 + self->width + self->rows_below));
    if (self->columns_after > 0) {
        update_rest(self);
    }
}

void linpack_eliminate(linpack_system *self)
{
    int block = self->grid.down.block;
    size_t columns = (size_t)self->columns + 1;
    step current = {
        .system = self,
        .pivots =
            program_allocate((size_t)block * (size_t)(1 + block + self->rows), sizeof(double)),
        .upper = program_allocate((size_t)block * columns, sizeof(double)),
        .outgoing = program_allocate(columns, sizeof(double)),
        .incoming = program_allocate(columns, sizeof(double)),
    };
    for (; current.first < self->order; current.first += block) {
        current.width = self->order - current.first < block ? self->order - current.first : block;
        take_step(&current);
    }
    free(current.pivots);
    free(current.upper);
    free(current.outgoing);
    free(current.incoming);
}
