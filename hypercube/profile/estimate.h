/* The values that an estimate could plausibly have: what stands between the brackets in
 *
 *     hop_short = 11 us ; estimated [9 to 13 us with hops]: recalled
 *
 * A range works on a value's text, so it needs to know nothing of the key. */
#ifndef HC_ESTIMATE_H
#define HC_ESTIMATE_H

#include <stddef.h>

#include "hypercube/support/error.h"

typedef struct hc_estimate hc_estimate;

/* For the `value` of key number `key`, which must lie in the range. Null on failure. */
hc_estimate *hc_estimate_parse(const char *text, size_t key, const char *value, hc_error *error);

/* As it was written. */
const char *hc_estimate_text(const hc_estimate *self);

/* The name that it shares with the ranges that it moves with, or else its key. */
const char *hc_estimate_group(const hc_estimate *self);

/* The value at `share` of the way through the range, from 0 to 1. The profile's own value is at
 * one half; alternatives have equal parts. The caller frees it. */
char *hc_estimate_pick(const hc_estimate *self, double share);

/* A number that rises with that value: its logarithm if it has one, or an alternative's place. */
double hc_estimate_level(const hc_estimate *self, double share);

/* Tolerates null. */
void hc_estimate_destroy(hc_estimate *self);

#endif
