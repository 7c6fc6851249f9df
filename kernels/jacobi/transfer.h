/* The matrix's way from node 0 to the columns, and the eigenpairs' way back. Every node calls. */
#ifndef JACOBI_TRANSFER_H
#define JACOBI_TRANSFER_H

#include "kernels/jacobi/columns.h"
#include "kernels/jacobi/result.h"

typedef struct {
    int order;
    double scale;   /* what the columns were multiplied by */
    double *buffer; /* this node's columns or eigenvectors, packed; on node 0, all eigenvectors */
    long *receives;
    jacobi_eigenpair *pairs;
} jacobi_transfer;

/* Returns false if there is no memory. Either way, jacobi_transfer_release frees what there is. */
bool jacobi_transfer_create(jacobi_transfer *self, const jacobi_columns *columns, int order);
void jacobi_transfer_release(jacobi_transfer *self);

void jacobi_transfer_distribute(jacobi_transfer *self, jacobi_columns *columns,
                                const double *matrix);

/* Between sweeps only. `diagonal` is the whole of it, by index. */
void jacobi_transfer_collect(jacobi_transfer *self, const jacobi_columns *columns,
                             const double *diagonal, jacobi_result *result);

#endif
