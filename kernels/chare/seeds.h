/* The seeds that wait on this node, by depth.
 *
 * A node starts its deepest seed, so it walks the tree depth first and holds a few seeds for each
 * level. It gives away its shallowest, which is likely to be the most work. */
#ifndef CHARE_SEEDS_H
#define CHARE_SEEDS_H

#include "kernels/chare/envelope.h"

void chare_seeds_add(chare_envelope *seed);
int chare_seeds_count(void);

/* The oldest seed of that depth, which the caller then owns; null if there is none. */
chare_envelope *chare_seeds_take_deepest(void);
chare_envelope *chare_seeds_take_shallowest(void);

/* How many seeds share the shallowest depth. */
int chare_seeds_count_shallowest(void);

/* Frees them all. */
void chare_seeds_clear(void);

#endif
