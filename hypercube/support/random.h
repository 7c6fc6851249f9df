/* Seeded random numbers, the same on every node, host and word size. The generator is SplitMix64.
 *
 * Node programs are charged for these operations, so a change to them moves virtual times. */
#ifndef HC_RANDOM_H
#define HC_RANDOM_H

#include <stdint.h>

#define HC_RANDOM_STRIDE UINT64_C(0x9E3779B97F4A7C15)

/* Start one with `hc_random random = {seed};`. Any seed will do. */
typedef struct {
    uint64_t state;
} hc_random;

static inline uint64_t hc_random_next(hc_random *self)
{
    self->state += HC_RANDOM_STRIDE;
    uint64_t bits = self->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* Uniform in [0, 1). */
static inline double hc_random_real(hc_random *self)
{
    return (double)(hc_random_next(self) >> 11) * 0x1p-53;
}

/* These two give draw number `label` of a seed at once. A draw then depends only on what it is
 * for, never on the order in which draws are made. The first may serve as a new seed. */
static inline uint64_t hc_random_mix(uint64_t seed, uint64_t label)
{
    return hc_random_next(&(hc_random){seed + label * HC_RANDOM_STRIDE});
}

static inline double hc_random_share(uint64_t seed, uint64_t label)
{
    return hc_random_real(&(hc_random){seed + label * HC_RANDOM_STRIDE});
}

/* Scrambles a nonzero variable by Marsaglia's three shifts, where a node cannot afford the above:
 * the i860 multiplies slowly. It is a macro because a node is charged for a call too. */
#define HC_XORSHIFT(bits, a, b, c)                                                                 \
    ((bits) ^= (bits) << (a), (bits) ^= (bits) >> (b), (bits) ^= (bits) << (c))

#endif
