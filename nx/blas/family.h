/* Which row of families.h a routine has. nxcc asks too, so this needs no node. */
#ifndef NX_BLAS_FAMILY_H
#define NX_BLAS_FAMILY_H

/* The line of the row for the library's symbol `name`, or 0. `letter` gets its first letter. */
int nx_blas_family_of(const char *name, char *letter);

#endif
