/* BLAS and LAPACK are not metered, so each call is charged by formula: the start-up cost of its
 * class, and its flops at the rate of that class. The host's library then does the work. */
#ifndef NX_BLAS_H
#define NX_BLAS_H

#include "hypercube/board/import.h"

/* A replacement for each routine of routines.h and families.h. */
extern const hc_import nx_blas_imports[];

/* Those of routines.h again, for a checked run. */
extern const hc_import nx_blas_checked_imports[];

/* From now on this node's calls of routines.h are charged but not made, and return 0. It is for a
 * skeleton of a program that would take too long, and is no part of NX. */
void nx_blas_skip(void);

#endif
