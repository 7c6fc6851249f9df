/* Checks a unit: by itself, and against the others that are unfinished. Sends no message. */
#ifndef ADAPTIVE_CLAIMS_H
#define ADAPTIVE_CLAIMS_H

#include "kernels/adaptive/adaptive.h"

/* Each returns null, or what is wrong, in words that last until the next call. */
const char *adaptive_unit_fault(const adaptive_unit *unit, const adaptive_application *application);

/* `users` has, for each block, how many units read it, or -1 if one changes it. The unit must have
 * no fault of its own. After a failure `users` means nothing. */
const char *adaptive_claim(int32_t *users, const adaptive_unit *unit);

void adaptive_release(int32_t *users, const adaptive_unit *unit);

#endif
