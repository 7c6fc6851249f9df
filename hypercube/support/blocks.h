/* Memory for short-lived objects, reused by size and released all at once.
 *
 * A run makes and ends millions of messages, and malloc would be the largest cost of each. */
#ifndef HC_BLOCKS_H
#define HC_BLOCKS_H

#include <stddef.h>

enum {
    HC_BLOCK_STEP_BYTES = 64,
    HC_BLOCK_SIZES = 66
};

typedef struct hc_block hc_block;

/* All zero is empty. */
typedef struct {
    hc_block *all;
    void *unused[HC_BLOCK_SIZES];
} hc_blocks;

/* Not zeroed. Never null. */
void *hc_blocks_take(hc_blocks *self, size_t bytes);

/* `bytes` is what was asked for. */
void hc_blocks_give(hc_blocks *self, void *memory, size_t bytes);

/* Frees every block, given back or not. */
void hc_blocks_clear(hc_blocks *self);

#endif
