/* A heap of a node's own.
 *
 * It lies between guard pages, and keeps its books elsewhere. So a write past a block can harm
 * only the node that made it, and harms it alike in every layout. Memory is zero until it has been
 * used, and a freed block keeps its contents: period programs lean on both. */
#ifndef HC_HEAP_H
#define HC_HEAP_H

#include <stdbool.h>
#include <stddef.h>

#include "hypercube/model/cache.h"

typedef struct hc_heap hc_heap;

typedef struct {
    char *given; /* what hc_heap_take returned; null once it is free */
    size_t bytes;
    char *start;
    char *end;
    char *next_free;
    bool is_hollow; /* nobody minds what it holds, until it is freed */
} hc_heap_block;

/* `cache` is told which memory is the heap's, until it is destroyed. It may be null. */
hc_heap *hc_heap_create(hc_cache *cache);
void hc_heap_destroy(hc_heap *self);

/* Null if there is no room. `alignment` is a power of two. */
void *hc_heap_take(hc_heap *self, size_t bytes, size_t alignment, bool zeroed);
void hc_heap_give(hc_heap *self, hc_heap_block *block);

/* False if the block has no room for that many bytes, or far too much. */
bool hc_heap_resize(hc_heap_block *block, size_t bytes);

/* The block that holds `address`, or null. Valid until the next is taken. `self` may be null. */
hc_heap_block *hc_heap_find(const hc_heap *self, const void *address);

/* How much of a block in use may be written: its bytes, and the few that malloc would add. */
size_t hc_heap_usable_bytes(const hc_heap_block *block);

/* Whether a block in use has been written beyond that, and the first of all that has. */
bool hc_heap_is_overrun(const hc_heap_block *block);
const hc_heap_block *hc_heap_first_overrun(const hc_heap *self);

#endif
