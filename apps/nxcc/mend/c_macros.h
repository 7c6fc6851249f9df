/* Macros that were written for the preprocessor of K&R's day.
 *
 * That one dropped a comment without a trace, so an empty one joined two names, and it replaced a
 * macro's parameters inside quotes too. GCC's imitation of it cannot read today's system headers.
 */
#ifndef NXCC_C_MACROS_H
#define NXCC_C_MACROS_H

#include "apps/nxcc/mend/c_tokens.h"

/* Takes text whose #define lines are still there, with their comments. If the program has such a
 * macro, or `is_traditional` says so, respells all its macros with # and ##, and returns true. */
bool c_macros_respell(c_token *first, bool is_traditional);

#endif
