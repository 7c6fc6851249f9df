/* Declarations and expressions of period C that GCC refuses. */
#ifndef NXCC_C_FORMS_H
#define NXCC_C_FORMS_H

#include "apps/nxcc/mend/c_tokens.h"

/* Mends the forms that GCC's `diagnostics` of these tokens point at, and returns whether there was
 * any. For one that it knows and cannot mend, it adds a line to `advice` that shows the edit. */
bool c_forms_mend(c_token *first, const char *diagnostics, char **advice);

#endif
