/* A draw is one plausible machine: a value from the range of every estimate.
 *
 * Draws come in sets. Each range is cut into as many equally likely parts as the set has draws, and
 * each part goes to one of them (a Latin hypercube), so that even a few cover every range. Which
 * part depends only on the seed and the range's group. So a draw means the same on every machine,
 * and holding one value fixed leaves the others as they were. */
#ifndef HC_DRAW_H
#define HC_DRAW_H

#include "hypercube/profile/profile.h"

enum {
    HC_LEAST_DRAWS = 2,
    HC_MOST_DRAWS = 1000
};

typedef struct {
    int32_t number; /* from 1 to `count`; 0 is the profile as it stands, the nominal machine */
    int32_t count;
    uint64_t seed;
} hc_draw;

/* NUMBER/COUNT, and /SEED unless that is 1. The caller frees the text. */
bool hc_draw_parse(const char *text, hc_draw *out, hc_error *error);
char *hc_draw_text(hc_draw self);

/* For each draw of the set, how far through their ranges the group's estimates are, from 0 to 1.
 * The caller frees them. */
double *hc_draw_shares(hc_draw set, const char *group);

/* Changes a profile that passes hc_profile_check into one that still does. */
void hc_draw_apply(hc_draw self, hc_profile *profile);

/* The lowest number in the set that gives the same machine as this draw. */
int32_t hc_draw_first_alike(hc_draw self, const hc_profile *profile);

/* A warning about estimates that have no range, for the caller to free; or null. */
char *hc_draw_warning(const hc_profile *profile);

#endif
