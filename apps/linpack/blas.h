/* The BLAS, and the constants that the solver gives it by reference. */
#ifndef LINPACK_BLAS_H
#define LINPACK_BLAS_H

#include "kernels/program/blas.h"

/* The emulator's own, for the skeleton: this node's BLAS is then charged, but not run. */
void nx_blas_skip(void);

static const int UNIT_STEP = 1;
static const double ONE = 1;
static const double MINUS_ONE = -1;

#endif
