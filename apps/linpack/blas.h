/* The constants that the solver gives the BLAS by reference. */
#ifndef LINPACK_BLAS_H
#define LINPACK_BLAS_H

#include "kernels/program/blas.h"

static const int UNIT_STEP = 1;
static const double ONE = 1;
static const double MINUS_ONE = -1;

#endif
