/* The plain values of options and operands.
 *
 * Each call takes the whole of `text` or nothing, and its caller words the refusal. */
#ifndef HC_VALUES_H
#define HC_VALUES_H

#include <stdbool.h>
#include <stdint.h>

/* Decimal digits, with no sign or blank. A range includes its ends. */
bool hc_parse_whole(const char *text, uint64_t least, uint64_t most, uint64_t *out);

/* What strtod reads, but for NaN. */
bool hc_parse_real(const char *text, double least, double most, double *out);

/* The index of `text`, in either case, in `choices`, which ends with null; or -1. */
int hc_parse_choice(const char *text, const char *const *choices);

#endif
