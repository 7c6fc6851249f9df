/* The two patterns beneath every global operation: see reduce.c and collect.c.
 *
 * Intel's algorithms are not known. These send real messages through the model, of system types
 * that no selector admits. All return 0, or -1 after nx_refuse. */
#ifndef NX_COLLECTIVE_H
#define NX_COLLECTIVE_H

#include "nx/core/node.h"

/* Folds `higher`, the value of higher-numbered nodes, into `lower`. */
typedef void nx_folder(void *lower, void *higher, int32_t bytes, const void *context);

typedef struct {
    int32_t operation;     /* from 0 to 999. Nodes meet only if theirs is the same */
    int32_t element_bytes; /* `fold` may be given any run of whole elements */
    nx_folder *fold;
    const void *context;
} nx_reduction;

/* The same values are folded in the same order on every topology, and all nodes get the same bits.
 */
int32_t nx_reduce(const nx_reduction *how, void *x, void *work, int32_t bytes);

int32_t nx_barrier(void);

/* Joins each node's `x` in `y`. `lengths` has an element, `width` bytes wide, for each node. */
int32_t nx_collect(const void *x, const void *lengths, size_t width, void *y);

/* Every node's `length`, in an array that the caller frees. Null after nx_refuse. */
int32_t *nx_collect_lengths(int32_t length);

#endif
