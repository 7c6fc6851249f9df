/* Warnings about the library routines that a linked program calls. */
#ifndef NXCC_IMPORTS_H
#define NXCC_IMPORTS_H

/* Names the routines whose time nobody charges, and the Fortran intrinsics that hide one of the
 * program's own routines. `bits` is "32" or "64". A file that cannot be read draws no warning. */
void nxcc_check_imports(const char *program, const char *bits);

#endif
