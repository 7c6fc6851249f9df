#include "hypercube/support/blocks.h"

#include <stdlib.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

struct hc_block {
    hc_block *next;
    hc_block **holder; /* the pointer that points here */
};

static size_t size_class(size_t bytes)
{
    return bytes / HC_BLOCK_STEP_BYTES;
}

HC_APART static void *take_new(hc_blocks *self, size_t bytes)
{
    hc_block *block = hc_reallocate(NULL, 1, sizeof *block + bytes);
    *block = (hc_block){.next = self->all, .holder = &self->all};
    if (block->next) {
        block->next->holder = &block->next;
    }
    self->all = block;
    return block + 1;
}

void *hc_blocks_take(hc_blocks *self, size_t bytes)
{
    size_t class = size_class(bytes);
    if (class >= HC_BLOCK_SIZES || !self->unused[class]) {
        return take_new(self, (class + 1) * HC_BLOCK_STEP_BYTES);
    }
    void **memory = self->unused[class];
    self->unused[class] = *memory;
    return memory;
}

void hc_blocks_give(hc_blocks *self, void *memory, size_t bytes)
{
    size_t class = size_class(bytes);
    if (class < HC_BLOCK_SIZES) {
        *(void **)memory = self->unused[class];
        self->unused[class] = memory;
        return;
    }
    hc_block *block = (hc_block *)memory - 1;
    *block->holder = block->next;
    if (block->next) {
        block->next->holder = block->holder;
    }
    free(block);
}

void hc_blocks_clear(hc_blocks *self)
{
    while (self->all) {
        hc_block *block = self->all;
        self->all = block->next;
        free(block);
    }
    *self = (hc_blocks){0};
}
