/* The rows and columns of a machine. */
#ifndef HC_SHAPE_H
#define HC_SHAPE_H

#include <stdint.h>

/* Routers are numbered row by row, and nodes fill them from the first. A cube's shape is 0 by 0. */
typedef struct {
    int32_t rows;
    int32_t columns;
} hc_shape;

/* As near to a square as `nodes` divide, and no higher than wide. */
static inline hc_shape hc_shape_squarest(int32_t nodes)
{
    int32_t rows = 1;
    for (int32_t count = 2; count * count <= nodes; count++) {
        rows = nodes % count == 0 ? count : rows;
    }
    return (hc_shape){rows, nodes / rows};
}

/* The rectangle that `nodes` fill in rows of `columns`: a single row if the last is not full, and
 * for a cube's 0 columns the squarest. */
static inline hc_shape hc_shape_filled(int32_t nodes, int32_t columns)
{
    if (columns == 0) {
        return hc_shape_squarest(nodes);
    }
    return nodes % columns ? (hc_shape){1, nodes} : (hc_shape){nodes / columns, columns};
}

#endif
