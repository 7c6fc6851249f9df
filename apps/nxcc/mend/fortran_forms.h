/* The forms of period Fortran that GCC refuses. Each function rewrites those of one unit. What
 * they rewrite is an error to GCC, and what they cannot rewrite gets a note that shows the edit. */
#ifndef NXCC_MEND_FORTRAN_FORMS_H
#define NXCC_MEND_FORTRAN_FORMS_H

#include "apps/nxcc/mend/fortran_unit.h"

/* A name that is declared twice. The program's declaration wins over that of an NX header. */
void fortran_mend_declarations(const fortran_unit *unit);

/* .EQ. and .NE. between LOGICALs, and BOZ constants as arguments. */
void fortran_mend_expressions(const fortran_unit *unit);

/* ENCODE, DECODE, ACCEPT, VAX's words in OPEN and CLOSE, and <N> in a format. */
void fortran_mend_transfers(const fortran_unit *unit);

/* The intrinsics that the unit calls and that Intel's compiler lacked, in capitals. To that
 * compiler they were the program's own routines. */
nxcc_words fortran_later_intrinsics(const fortran_unit *unit);

bool fortran_is_later_function(const char *name);

#endif
