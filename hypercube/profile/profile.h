/* A machine's numbers as a file gives them, each with its standing and source.
 *
 * docs/profiles.md has the format. Keys are numbered as in profile_keys.h. */
#ifndef HC_PROFILE_H
#define HC_PROFILE_H

#include <stdio.h>

#include "hypercube/model/machine.h"
#include "hypercube/profile/estimate.h"
#include "hypercube/profile/profile_keys.h"
#include "hypercube/support/error.h"

typedef struct hc_profile hc_profile;

/* A bundled profile's name, or else a file. Returns null on failure. */
hc_profile *hc_profile_load(const char *name_or_file, hc_error *error);

/* Takes KEY=VALUE, or a whole line of a file: KEY = VALUE ; STANDING [RANGE]: SOURCE.
 * A failure changes nothing. */
bool hc_profile_set(hc_profile *self, const char *assignment, hc_error *error);

/* Checks that the values agree with each other. Call it after the last change. */
bool hc_profile_check(const hc_profile *self, hc_error *error);

/* These last as long as the profile, or until it is changed. */
const hc_machine *hc_profile_machine(const hc_profile *self);
const char *hc_profile_name(const hc_profile *self);

/* "published", "fitted", "estimated", "defined", or "set" for a value that came with none. */
const char *hc_profile_standing(const hc_profile *self, size_t i);

/* A value as it was written. */
const char *hc_profile_value(const hc_profile *self, size_t i);

/* Null for a value that has none. */
const hc_estimate *hc_profile_estimate(const hc_profile *self, size_t i);

/* Writes a file that gives the same machine. The caller checks the stream for errors. */
void hc_profile_write(const hc_profile *self, FILE *stream);

/* Tolerates null. */
void hc_profile_destroy(hc_profile *self);

#endif
