/* The server's data, as the table of blocks that the adaptive library ships and saves. */
#ifndef GAUSS_JORDAN_STORE_H
#define GAUSS_JORDAN_STORE_H

#include "kernels/adaptive/adaptive.h"

/* How many stages may be under way at once. Each needs its own copy of a panel. */
enum {
    GAUSS_JORDAN_WINDOW = 3
};

/* The tiles lie in the caller's matrix, so that a 16 MB node can serve order 1,024. */
typedef struct {
    int order;
    int block;
    int side; /* tiles along one side */
    double *matrix;
    int32_t *pivots;
    void *progress; /* zeros, for the scheduler */
    adaptive_block *blocks;
    int32_t block_count;
} gauss_jordan_store;

/* Rearranges `matrix` into tiles. False means no memory; destroy it even then. */
bool gauss_jordan_store_init(gauss_jordan_store *self, double *matrix, int order, int block,
                             size_t progress_bytes);
void gauss_jordan_store_destroy(gauss_jordan_store *self);

/* Places in the table. */
int32_t gauss_jordan_tile(const gauss_jordan_store *self, int row, int column);
int32_t gauss_jordan_multipliers(const gauss_jordan_store *self, int row, int stage);
int32_t gauss_jordan_pivot_rows(const gauss_jordan_store *self, int column);
int32_t gauss_jordan_pivots(const gauss_jordan_store *self);

/* Whether the stage's finished panel found a pivot for every column. */
bool gauss_jordan_has_pivots(const gauss_jordan_store *self, int stage);

/* Copies a finished panel, which the next stage will change while this one still reads it. */
void gauss_jordan_keep_multipliers(gauss_jordan_store *self, adaptive_server *server, int stage);

/* Gathers the stage's pivot rows from a column of tiles that has finished the stage before. */
void gauss_jordan_gather_pivot_rows(gauss_jordan_store *self, adaptive_server *server, int stage,
                                    int column);

/* After the last stage, turns the tiles into the inverse, stored by columns. */
void gauss_jordan_assemble(gauss_jordan_store *self);

#endif
