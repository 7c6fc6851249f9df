/* The nodes as a grid, with a matrix dealt over it in square blocks, cyclically each way.
 *
 * On a whole cube each column of nodes is a subcube, and each row is a ring of neighbours. On a
 * mesh the nodes are taken row by row, so a grid of its shape has its rows and columns. */
#ifndef LINPACK_GRID_H
#define LINPACK_GRID_H

#include <stdbool.h>

enum {
    LINPACK_MOST_BLOCK = 256
};

/* The column of nodes that shares out a matrix's rows, or the row that shares out its columns. */
typedef struct {
    int size;
    int place; /* this node's */
    int block;
    int first_node;
    int node_step;
    bool gray_coded;
} linpack_line;

typedef struct {
    linpack_line down;
    linpack_line across;
} linpack_grid;

/* `rows` must divide the number of nodes. */
linpack_grid linpack_grid_make(int rows, int block);

/* A mesh's own rows. Otherwise the squarest grid that is at least twice as wide as tall: more data
 * moves down than across. */
int linpack_default_rows(void);

/* The place that holds row or column `index`. */
int linpack_owner(const linpack_line *line, int index);

/* How many of this node's rows or columns come before `index`. For one of its own, that is the
 * local index. */
int linpack_local(const linpack_line *line, int index);
int linpack_global(const linpack_line *line, int local);

/* Sends `count` values to the place `to`, and receives as many from `from`. */
void linpack_exchange(const linpack_line *line, const double *out, int to, double *in, int from,
                      int count);

/* All places call these. The ring frees `root` after one send; the tree ends soonest. */
void linpack_ring_broadcast(const linpack_line *line, int root, double *values, int count);
void linpack_tree_broadcast(const linpack_line *line, int root, double *values, int count);

/* Leaves the sum of at most a block of values at `root`. */
void linpack_tree_sum(const linpack_line *line, int root, double *values, int count);

#endif
