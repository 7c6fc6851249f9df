/* Draws that depend only on what they are for, never on the order in which they are made. */
#ifndef HC_RANDOM_H
#define HC_RANDOM_H

#include <stdint.h>

/* A new seed from a seed and a label. The constants are SplitMix64's. */
static inline uint64_t hc_random_mix(uint64_t seed, uint64_t label)
{
    uint64_t bits = seed + (label + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* At least 0 and below 1. */
static inline double hc_random_share(uint64_t seed, uint64_t label)
{
    return (double)(hc_random_mix(seed, label) >> 11) * 0x1p-53;
}

#endif
