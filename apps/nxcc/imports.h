/* Checks of the library routines that a linked program calls. */
#ifndef NXCC_IMPORTS_H
#define NXCC_IMPORTS_H

#include <stdbool.h>

#include "apps/nxcc/words.h"

/* Objects that call the program's own routines where its objects call intrinsics; see intrinsics.h.
 * If there are any, it must be linked again with these first. */
nxcc_words nxcc_objects_to_prefer(const char *program);

/* Names each Fortran call whose kinds do not fit a library's routine (see nx/meter/kinds.h), and
 * returns false if there is any. Otherwise warns of the routines whose time nobody charges, and of
 * the Fortran intrinsics that hide one of the program's own routines, unless it `is_relinked`.
 *
 * `bits` is "32" or "64". A file that cannot be read passes in silence. */
bool nxcc_check_imports(const char *program, const char *bits, bool is_relinked);

/* Whether any of libstdc++ was linked into it. */
bool nxcc_has_cxx_library(const char *program);

#endif
