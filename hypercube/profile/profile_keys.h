/* The keys of a profile, and how each one's text becomes a member of hc_machine. */
#ifndef HC_PROFILE_KEYS_H
#define HC_PROFILE_KEYS_H

#include <stddef.h>

#include "hypercube/model/machine.h"
#include "hypercube/support/error.h"

size_t hc_profile_key_count(void);
const char *hc_profile_key(size_t i);

/* The heading that a key is written under. Headings mean nothing to the reader of a file. */
const char *hc_profile_key_section(size_t i);

/* Ignores letter case, and takes a hyphen for an underscore. The error names the nearest key. */
bool hc_profile_key_find(const char *name, size_t *i, hc_error *error);

/* Leaves `machine` alone if the text is refused. */
bool hc_profile_key_store(size_t i, const char *text, hc_machine *machine, hc_error *error);

#endif
