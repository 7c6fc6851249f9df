/* The two kinds of unit, and the blocks that each works on.
 *
 * The matrix is cut into tiles, each stored by columns. Stage k eliminates the k-th column of
 * tiles, the panel, choosing each pivot among all the rows not yet used. Rows are never exchanged.
 * The eliminated panel M is both that part of the inverse and the stage's transformation: in any
 * other column of tiles, the pivot rows R are taken out, leaving zeros, and M R is added. */
#ifndef GAUSS_JORDAN_UNITS_H
#define GAUSS_JORDAN_UNITS_H

#include <stdint.h>

/* The words of a task. It is a panel if its column is its stage, and otherwise an update. */
enum {
    GAUSS_JORDAN_ORDER,
    GAUSS_JORDAN_BLOCK,
    GAUSS_JORDAN_STAGE,
    GAUSS_JORDAN_COLUMN,
    GAUSS_JORDAN_ROW
};

/* A panel changes the pivots, then its tiles from the top. The pivots are 2n integers: the row
 * chosen for each column, then the column for which each row was chosen. */
enum {
    GAUSS_JORDAN_NO_PIVOT = -1
};

/* An update changes the first of these. The multipliers are its row's tile of M, and then a byte
 * for each row that says whether it is one of the stage's pivot rows. */
enum {
    GAUSS_JORDAN_TILE,
    GAUSS_JORDAN_MULTIPLIERS,
    GAUSS_JORDAN_PIVOT_ROWS,
    GAUSS_JORDAN_UPDATE_BLOCKS
};

/* The height of a row of tiles, or the width of a column. Only the last may be short. */
static inline int gauss_jordan_extent(int order, int block, int index)
{
    int rest = order - index * block;
    return rest < block ? rest : block;
}

int32_t gauss_jordan_step_count(const int32_t *task);

#endif
