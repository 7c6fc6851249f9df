/* Finds data that a program takes for shared, though each processor has its own. Such a program is
 * right on one processor, and quietly wrong on more. */
#ifndef NXDC_SHARING_H
#define NXDC_SHARING_H

#include "apps/nxdc/syntax.h"

/* Whether this use of a variable assigns to it, or to an element or member of it. */
bool nxdc_is_changed(nxdc_token *name);

/* Warns of a plain global that main sets and other nodes only read, and of a read-only variable
 * that a function changes for them. The blocks and functions must have been read. */
void nxdc_check_sharing(nxdc_source *source, const nxdc_syntax *syntax);

#endif
