/* What a board expects of a program that nxcc or nxf77 has linked.
 *
 * A program is a shared object that exports only `nx_program`, and `nx_program_is_host` if it is
 * for the host. Its metered code takes the cost of each block from `nx_meter_budget`, in
 * picoseconds, and calls `nx_meter_expired` at a check that finds the budget at or below zero.
 * Any call may change the budget, so it is stored before each and loaded after. */
#ifndef HC_PROGRAM_H
#define HC_PROGRAM_H

#include <stdint.h>

#define HC_PROGRAM_ABI 3

/* One for each source file, gathered by the linker in the section `nx_meter`. When it loads the
 * program, a board sets costs[row] to the sum over classes of counts[row][class] times price. */
typedef struct {
    int64_t *costs;
    const uint32_t *counts;
    uint32_t rows;
    uint32_t classes; /* HC_OP_COUNT when the file was compiled */
} hc_meter_unit;

typedef void (*hc_constructor)(int argc, char **argv, char **environment);

typedef struct {
    uint32_t abi;
    int (*main)(int argc, char **argv, char **environment);
    const hc_meter_unit *first_unit;
    const hc_meter_unit *end_of_units;
    /* From ABI 2. Before, the dynamic loader ran them. */
    const hc_constructor *first_constructor;
    const hc_constructor *end_of_constructors;
    /* From ABI 3. Each source file has a place for the address of its hc_cache's tags. */
    void **first_cache;
    void **end_of_caches;
    const char *variables; /* from here to its end, at one offset in a page however it was built */
} hc_program;

#endif
