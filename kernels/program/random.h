/* A seeded generator (SplitMix64) that gives the same numbers on every node, host and word size. */
#ifndef PROGRAM_RANDOM_H
#define PROGRAM_RANDOM_H

#include <stdint.h>

/* Start one with `program_random random = {seed};`. Any seed will do. */
typedef struct {
    uint64_t state;
} program_random;

uint64_t program_random_next(program_random *self);

/* Uniform in [0, 1). */
double program_random_real(program_random *self);

#endif
