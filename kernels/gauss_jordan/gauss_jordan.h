/* Matrix inversion by the block Gauss-Jordan method, on nodes that come and go.
 * Link with -lgauss_jordan -ladaptive.
 *
 * Node 0 calls gauss_jordan_invert and then adaptive_dismiss. The others call
 * adaptive_work(gauss_jordan_step, options). The inverse depends on the matrix and the block size
 * alone: not on the number of nodes, nor on what happens to them. */
#ifndef GAUSS_JORDAN_H
#define GAUSS_JORDAN_H

#include <adaptive.h>

/* The most blocks along one side. The number of units is nearly its cube. */
enum {
    GAUSS_JORDAN_MAX_BLOCKS = 128
};

typedef enum {
    GAUSS_JORDAN_INVERTED,
    GAUSS_JORDAN_SINGULAR,        /* a column had no pivot but zero */
    GAUSS_JORDAN_NEARLY_SINGULAR, /* both residuals are too large */
    GAUSS_JORDAN_OVERFLOWED
} gauss_jordan_verdict;

/* A residual below this shows that the matrix is not singular. */
#define GAUSS_JORDAN_MOST_RESIDUAL 0.05

typedef struct {
    adaptive_report run;
    /* The rest means something only if the run finished. */
    gauss_jordan_verdict verdict;
    double residual; /* estimates the Frobenius norm of XA - I */
    double
        evened_residual; /* the same, had each column of A been scaled to a largest element of 1 */
} gauss_jordan_report;

/* Replaces `matrix`, which is stored by columns, with its inverse. Unless the run finishes with
 * GAUSS_JORDAN_INVERTED, what is left there means nothing. `block` is at most `order`, and at
 * least order / GAUSS_JORDAN_MAX_BLOCKS, or the run fails. */
void gauss_jordan_invert(double *matrix, int order, int block, const adaptive_options *options,
                         gauss_jordan_report *report);

uint64_t gauss_jordan_step(const int32_t *task, int32_t step, void *const *blocks);

#endif
