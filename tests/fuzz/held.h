/* The menders free nothing. So held.c stands in for hypercube/support/memory.c, and all that it
 * has allocated is freed after each input. */
#ifndef FUZZ_HELD_H
#define FUZZ_HELD_H

/* Adds `memory`, from malloc, to what free_held frees. */
void *hold(void *memory);

void free_held(void);

#endif
