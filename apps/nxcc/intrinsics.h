/* How a program's own TIME or GAMMA wins over the intrinsic that gfortran has of that name.
 *
 * Only the link can tell whether there is such a routine. So an object that calls one of these
 * intrinsics carries its own text, with a comment where each EXTERNAL would stand. If the linked
 * program has the routine, the text is compiled with the comment made a statement, and the program
 * is linked again. Nothing changes for a program that has none.
 *
 * Each such file adds three strings to the section: the subroutines that it defines which have such
 * names, its options, each after a space, and its text. A semicolon ends the EXTERNAL of a name
 * that is CALLed. */
#ifndef NXCC_INTRINSICS_H
#define NXCC_INTRINSICS_H

#include "apps/nxcc/words.h"

#define NXCC_INTRINSICS_SECTION ".nx_intrinsics"

/* It fills a line's margin. */
#define FORTRAN_OPTIONAL "!nx:  "

/* Compiles again the texts in the section's `strings` that call one of the `defined` symbols, and
 * says so. Returns the objects, which last until the command ends. */
nxcc_words nxcc_prefer_own_routines(const nxcc_words *strings, const nxcc_words *defined);

#endif
