/* The arithmetic. A step is a strip of columns, and the strips are the same whoever does them, so
 * folding cannot change a rounding. */
#include "kernels/gauss_jordan/units.h"

#include <math.h>

#include "kernels/gauss_jordan/blas.h"
#include "kernels/gauss_jordan/gauss_jordan.h"

enum {
    PANEL_STRIP = 8, /* within it work runs at the level-2 rate, so it is narrow */
    UPDATE_STRIP = 16,
    GATHERED_COLUMNS = 64
};

typedef struct {
    int order;
    int block;
    int first_column; /* in the whole matrix; other columns here count from it */
    int32_t *pivot_row;
    int32_t *pivot_column;
    void *const *tiles;
} panel;

static int extent(const int32_t *task, int word)
{
    return gauss_jordan_extent(task[GAUSS_JORDAN_ORDER], task[GAUSS_JORDAN_BLOCK], task[word]);
}

static bool is_panel(const int32_t *task)
{
    return task[GAUSS_JORDAN_COLUMN] == task[GAUSS_JORDAN_STAGE];
}

int32_t gauss_jordan_step_count(const int32_t *task)
{
    int width = extent(task, GAUSS_JORDAN_COLUMN);
    return is_panel(task) ? (width + PANEL_STRIP - 1) / PANEL_STRIP
                          : (width + UPDATE_STRIP - 1) / UPDATE_STRIP;
}

static int height(const panel *self, int tile)
{
    return gauss_jordan_extent(self->order, self->block, tile);
}

static bool has_tile(const panel *self, int tile)
{
    return tile * self->block < self->order;
}

static double *column_in_tile(const panel *self, int tile, int column)
{
    return (double *)self->tiles[tile] + column * height(self, tile);
}

static int find_pivot(const panel *self, int column)
{
    int best = GAUSS_JORDAN_NO_PIVOT;
    double largest = 0;
    for (int tile = 0; has_tile(self, tile); tile++) {
        const double *values = column_in_tile(self, tile, column);
        const int32_t *chosen_for = &self->pivot_column[tile * self->block];
        for (int row = 0, rows = height(self, tile); row < rows; row++) {
            if (chosen_for[row] == GAUSS_JORDAN_NO_PIVOT && fabs(values[row]) > largest) {
                largest = fabs(values[row]);
                best = tile * self->block + row;
            }
        }
    }
    return best;
}

/* Turns a column into its own transformation. False if it has no pivot. */
static bool eliminate(const panel *self, int column)
{
    int row = find_pivot(self, column);
    if (row == GAUSS_JORDAN_NO_PIVOT) {
        return false;
    }
    self->pivot_row[self->first_column + column] = row;
    self->pivot_column[row] = self->first_column + column;

    double *pivot = column_in_tile(self, row / self->block, column) + row % self->block;
    double factor = -1 / *pivot;
    for (int tile = 0; has_tile(self, tile); tile++) {
        dscal_(&(int){height(self, tile)}, &factor, column_in_tile(self, tile, column), &(int){1});
    }
    *pivot = -factor;
    return true;
}

/* Applies `count` eliminated columns, from `first`, to the columns from `start` up to `end`. */
static void transform(const panel *self, int first, int count, int start, int end)
{
    for (; start < end; start += GATHERED_COLUMNS) {
        int width = end - start < GATHERED_COLUMNS ? end - start : GATHERED_COLUMNS;
        double pivot_rows[PANEL_STRIP * GATHERED_COLUMNS];
        for (int i = 0; i < count; i++) {
            int row = self->pivot_row[self->first_column + first + i];
            int tile = row / self->block;
            int stride = height(self, tile);
            double *value = column_in_tile(self, tile, start) + row % self->block;
            for (int j = 0; j < width; j++) {
                pivot_rows[i + j * count] = value[j * stride];
                value[j * stride] = 0;
            }
        }
        for (int tile = 0; has_tile(self, tile); tile++) {
            gauss_jordan_add_product(height(self, tile), width, count,
                                     column_in_tile(self, tile, first), pivot_rows,
                                     column_in_tile(self, tile, start));
        }
    }
}

static uint64_t do_panel_step(const int32_t *task, int step, void *const *blocks)
{
    int order = task[GAUSS_JORDAN_ORDER];
    int block = task[GAUSS_JORDAN_BLOCK];
    int32_t *pivots = blocks[0];
    panel self = {order,  block,          task[GAUSS_JORDAN_STAGE] * block,
                  pivots, pivots + order, blocks + 1};
    int width = extent(task, GAUSS_JORDAN_COLUMN);
    int start = step * PANEL_STRIP;
    int count = gauss_jordan_extent(width, PANEL_STRIP, step);
    if (step > 0 && self.pivot_row[self.first_column + start - 1] == GAUSS_JORDAN_NO_PIVOT) {
        return 0;
    }
    for (int column = start; column < start + count; column++) {
        if (!eliminate(&self, column)) {
            return 0;
        }
        transform(&self, column, 1, start, column);
        transform(&self, column, 1, column + 1, start + count);
    }
    transform(&self, start, count, 0, start);
    transform(&self, start, count, start + count, width);
    return 2 * (uint64_t)order * (uint64_t)(count * width);
}

static uint64_t do_update_step(const int32_t *task, int step, void *const *blocks)
{
    int rows = extent(task, GAUSS_JORDAN_ROW);
    int width = extent(task, GAUSS_JORDAN_COLUMN);
    int depth = extent(task, GAUSS_JORDAN_STAGE);
    double *tile = blocks[GAUSS_JORDAN_TILE];
    const double *multipliers = blocks[GAUSS_JORDAN_MULTIPLIERS];
    const double *pivot_rows = blocks[GAUSS_JORDAN_PIVOT_ROWS];

    const bool *is_pivot_row = (const bool *)&multipliers[rows * depth];
    for (int row = 0; step == 0 && row < rows; row++) {
        for (int column = 0; is_pivot_row[row] && column < width; column++) {
            tile[row + column * rows] = 0;
        }
    }
    int start = step * UPDATE_STRIP;
    int count = gauss_jordan_extent(width, UPDATE_STRIP, step);
    gauss_jordan_add_product(rows, count, depth, multipliers, &pivot_rows[start * depth],
                             &tile[start * rows]);
    return 2 * (uint64_t)rows * (uint64_t)(count * depth);
}

uint64_t gauss_jordan_step(const int32_t *task, int32_t step, void *const *blocks)
{
    return (is_panel(task) ? do_panel_step : do_update_step)(task, step, blocks);
}
