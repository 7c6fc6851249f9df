/* Replacements for the routines of families.h, made for those that a program imports.
 *
 * There are some two thousand, with up to 35 arguments. So each gets a few instructions that have
 * the call charged and then jump to the library, with its arguments and its result untouched. */
#ifndef NX_BLAS_STUBS_H
#define NX_BLAS_STUBS_H

#include "hypercube/board/import.h"

hc_import_finder nx_blas_stub_for;

#endif
