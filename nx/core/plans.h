/* Which way a global operation goes on a mesh, a torus or a ring, where distant partners crowd the
 * channels between them. Each choice is the quickest by a rough estimate from the profile, and
 * rests only on what all nodes know. */
#ifndef NX_PLANS_H
#define NX_PLANS_H

#include "nx/core/partners.h"

/* How many of a reduction's steps halve the vector, which has `count` elements. None on a cube. */
int32_t nx_plan_halvings(const nx_group *all, int32_t count, int32_t element_bytes);

/* Estimates, in picoseconds, of joining pieces that come to `bytes` in every member. */
double nx_plan_doubling(const nx_group *group, double bytes);
double nx_plan_ring(const nx_group *group, double bytes);

#endif
