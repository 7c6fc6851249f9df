#include "kernels/gauss_jordan/store.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/gauss_jordan/blas.h"
#include "kernels/gauss_jordan/units.h"

static int extent(const gauss_jordan_store *self, int index)
{
    return gauss_jordan_extent(self->order, self->block, index);
}

static size_t tile_bytes(const gauss_jordan_store *self, int row, int column)
{
    return (size_t)(extent(self, row) * extent(self, column)) * sizeof(double);
}

int32_t gauss_jordan_tile(const gauss_jordan_store *self, int row, int column)
{
    return column * self->side + row;
}

int32_t gauss_jordan_multipliers(const gauss_jordan_store *self, int row, int stage)
{
    return (self->side + stage % GAUSS_JORDAN_WINDOW) * self->side + row;
}

int32_t gauss_jordan_pivot_rows(const gauss_jordan_store *self, int column)
{
    return (self->side + GAUSS_JORDAN_WINDOW) * self->side + column;
}

int32_t gauss_jordan_pivots(const gauss_jordan_store *self)
{
    return gauss_jordan_pivot_rows(self, self->side);
}

/* The tiles of a column take the very memory that its elements had. */
static double *panel_start(const gauss_jordan_store *self, int column)
{
    return &self->matrix[(size_t)column * (size_t)self->block * (size_t)self->order];
}

static size_t panel_bytes(const gauss_jordan_store *self, int column)
{
    return (size_t)self->order * (size_t)extent(self, column) * sizeof(double);
}

/* Room for one column of tiles, before the first stage or after the last. The pivot rows of all
 * the columns are just as large, and are not in use then. */
static double *scratch(const gauss_jordan_store *self)
{
    return self->blocks[gauss_jordan_pivot_rows(self, 0)].data;
}

static void cut_into_tiles(gauss_jordan_store *self, int column)
{
    double *next = panel_start(self, column);
    const double *by_columns = memcpy(scratch(self), next, panel_bytes(self, column));
    for (int row = 0; row < self->side; row++) {
        self->blocks[gauss_jordan_tile(self, row, column)] =
            (adaptive_block){next, tile_bytes(self, row, column)};
        int rows = extent(self, row);
        for (int j = 0, width = extent(self, column); j < width; j++, next += rows) {
            memcpy(next, &by_columns[row * self->block + j * self->order],
                   (size_t)rows * sizeof *next);
        }
    }
}

static void *add_block(gauss_jordan_store *self, int32_t place, size_t bytes)
{
    self->blocks[place] = (adaptive_block){calloc(1, bytes), bytes};
    return self->blocks[place].data;
}

static bool add_work_blocks(gauss_jordan_store *self, size_t progress_bytes)
{
    assert(self->side > 0);
    double *pivot_rows = malloc(panel_bytes(self, 0));
    if (pivot_rows == NULL) {
        return false;
    }
    for (int i = 0; i < self->side; i++) {
        size_t bytes = tile_bytes(self, i, 0);
        self->blocks[gauss_jordan_pivot_rows(self, i)] =
            (adaptive_block){&pivot_rows[i * self->block * self->block], bytes};
        for (int stage = 0; stage < GAUSS_JORDAN_WINDOW && stage < self->side; stage++) {
            size_t flag_bytes = (size_t)extent(self, i) * sizeof(bool);
            if (!add_block(self, gauss_jordan_multipliers(self, i, stage), bytes + flag_bytes)) {
                return false;
            }
        }
    }
    int32_t place = gauss_jordan_pivots(self);
    self->pivots = add_block(self, place, 2 * (size_t)self->order * sizeof *self->pivots);
    self->progress = add_block(self, place + 1, progress_bytes);
    return self->pivots != NULL && self->progress != NULL;
}

bool gauss_jordan_store_init(gauss_jordan_store *self, double *matrix, int order, int block,
                             size_t progress_bytes)
{
    *self = (gauss_jordan_store){
        .order = order, .block = block, .side = (order + block - 1) / block, .matrix = matrix};
    int32_t block_count = gauss_jordan_pivots(self) + 2;
    self->blocks = calloc((size_t)block_count, sizeof *self->blocks);
    if (self->blocks == NULL) {
        return false;
    }
    self->block_count = block_count;
    if (!add_work_blocks(self, progress_bytes)) {
        return false;
    }
    for (int i = 0; i < 2 * order; i++) {
        self->pivots[i] = GAUSS_JORDAN_NO_PIVOT;
    }
    for (int column = 0; column < self->side; column++) {
        cut_into_tiles(self, column);
    }
    return true;
}

void gauss_jordan_store_destroy(gauss_jordan_store *self)
{
    for (int32_t place = self->side * self->side; place < self->block_count; place++) {
        bool shares_memory =
            place > gauss_jordan_pivot_rows(self, 0) && place < gauss_jordan_pivots(self);
        if (!shares_memory) {
            free(self->blocks[place].data);
        }
    }
    free(self->blocks);
}

bool gauss_jordan_has_pivots(const gauss_jordan_store *self, int stage)
{
    return self->pivots[stage * self->block + extent(self, stage) - 1] != GAUSS_JORDAN_NO_PIVOT;
}

void gauss_jordan_keep_multipliers(gauss_jordan_store *self, adaptive_server *server, int stage)
{
    const int32_t *pivot_column = self->pivots + self->order;
    for (int row = 0; row < self->side; row++) {
        const adaptive_block *tile = &self->blocks[gauss_jordan_tile(self, row, stage)];
        int32_t place = gauss_jordan_multipliers(self, row, stage);
        char *multipliers = self->blocks[place].data;
        memcpy(multipliers, tile->data, tile->bytes);
        bool *is_pivot_row = (bool *)(multipliers + tile->bytes);
        for (int i = 0, rows = extent(self, row), first = stage * self->block; i < rows; i++) {
            is_pivot_row[i] = *pivot_column++ >= first;
        }
        adaptive_touch(server, place);
    }
}

/* Copies one row of a column of tiles to every `stride`-th place from `target`. */
static void copy_row(const gauss_jordan_store *self, const double *panel, int width, int row,
                     double *target, int stride)
{
    int tile = row / self->block;
    int first_row = tile * self->block;
    dcopy_(&width, &panel[first_row * width + row - first_row], &(int){extent(self, tile)}, target,
           &stride);
}

void gauss_jordan_gather_pivot_rows(gauss_jordan_store *self, adaptive_server *server, int stage,
                                    int column)
{
    int32_t place = gauss_jordan_pivot_rows(self, column);
    double *gathered = self->blocks[place].data;
    const double *panel = panel_start(self, column);
    int width = extent(self, column);
    for (int i = 0, count = extent(self, stage); i < count; i++) {
        copy_row(self, panel, width, self->pivots[stage * self->block + i], &gathered[i], count);
    }
    adaptive_touch(server, place);
}

/* With p(c) the pivot row of column c, element (i, p(j)) of the inverse is at (p(i), j). */
void gauss_jordan_assemble(gauss_jordan_store *self)
{
    int order = self->order;
    int32_t *pivot_row = self->pivots;
    for (int column = 0; column < self->side; column++) {
        double *panel = panel_start(self, column);
        const double *tiles = memcpy(scratch(self), panel, panel_bytes(self, column));
        for (int i = 0, width = extent(self, column); i < order; i++) {
            copy_row(self, tiles, width, pivot_row[i], &panel[i], order);
        }
    }
    for (int j = 0; j < order; j++) {
        while (pivot_row[j] != j) {
            int home = pivot_row[j];
            dswap_(&order, &self->matrix[j * order], &(int){1}, &self->matrix[home * order],
                   &(int){1});
            pivot_row[j] = pivot_row[home];
            pivot_row[home] = home;
        }
    }
}
