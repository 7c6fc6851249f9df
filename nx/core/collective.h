/* The two patterns beneath every global operation, both by dimension exchange.
 *
 * Intel's algorithms are not known. These send real messages through the model, of system types
 * that no selector admits. Where the node count is not a power of two, the first nodes pair up
 * and one of each pair acts for both. All return 0, or -1 after nx_refuse. */
#ifndef NX_COLLECTIVE_H
#define NX_COLLECTIVE_H

#include "nx/core/node.h"

/* Folds `higher`, the value of higher-numbered nodes, into `lower`. */
typedef void nx_folder(void *lower, void *higher, int32_t bytes, const void *context);

/* Every node folds the same values in the same order, and so gets the same bits.
 * Nodes meet only if their `operation`, from 0 to 999, is the same. */
int32_t nx_reduce(int32_t operation, void *x, void *work, int32_t bytes, nx_folder *fold,
                  const void *context);

int32_t nx_barrier(void);

/* Joins each node's `x` in `y`. `lengths` has an element, `width` bytes wide, for each node. */
int32_t nx_collect(const void *x, const void *lengths, size_t width, void *y);

/* Every node's `length`, in an array that the caller frees. Null after nx_refuse. */
int32_t *nx_collect_lengths(int32_t length);

#endif
