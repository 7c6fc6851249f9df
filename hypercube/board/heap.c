/* Blocks come in four sizes to each doubling, and are reused by size. Small ones are cut from
 * shared regions, and a large one is a region by itself. */
#include "hypercube/board/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "hypercube/support/memory.h"

enum {
    GRAIN_BYTES = 16,
    CLASSES_PER_DOUBLING = 4,
    CLASS_COUNT = 8 * sizeof(size_t) * CLASSES_PER_DOUBLING,
    LARGE_BYTES = 128 << 10,
    SHARED_BYTES = 512 << 10,
    SLACK_BYTES = 16 << 10, /* after the last block, since programs also read too far */
    GUARD_BYTES = 64 << 10,
    MOST_GUARDED = 4096 /* each takes two of the process's 65,530 mappings */
};

static const uint64_t CANARY = 0xA5C3F19E87D2B4E1U;

typedef struct {
    char *base; /* of the guard below it */
    size_t mapped_bytes;
    char *unused;
    hc_heap_block *blocks; /* in rising order */
    size_t count;
    bool guarded;
} region;

struct hc_heap {
    hc_cache *cache;
    region *regions; /* in rising order */
    size_t count;
    char *shared; /* the base of the region that small blocks now come from */
    char *first_free[CLASS_COUNT];
};

static size_t guarded_regions;

static size_t round_up(size_t value, size_t unit)
{
    return (value + unit - 1) & ~(unit - 1);
}

static size_t class_of(size_t bytes)
{
    size_t doubling = 63 - (size_t)__builtin_clzll(bytes - 1);
    return doubling * CLASSES_PER_DOUBLING + ((bytes - 1) >> (doubling - 2) & 3);
}

static size_t bytes_of(size_t class)
{
    size_t quarters = CLASSES_PER_DOUBLING + 1 + class % CLASSES_PER_DOUBLING;
    return quarters << (class / CLASSES_PER_DOUBLING - 2);
}

/* With its canary. */
static size_t footprint(size_t bytes)
{
    return round_up((bytes < GRAIN_BYTES ? GRAIN_BYTES : bytes) + sizeof CANARY, GRAIN_BYTES);
}

size_t hc_heap_usable_bytes(const hc_heap_block *block)
{
    return footprint(block->bytes) - sizeof CANARY;
}

static void set_size(hc_heap_block *block, size_t bytes)
{
    block->bytes = bytes;
    memcpy(block->given + hc_heap_usable_bytes(block), &CANARY, sizeof CANARY);
}

bool hc_heap_is_overrun(const hc_heap_block *block)
{
    return block->given &&
           memcmp(block->given + hc_heap_usable_bytes(block), &CANARY, sizeof CANARY) != 0;
}

const hc_heap_block *hc_heap_first_overrun(const hc_heap *self)
{
    for (size_t i = 0; self && i < self->count; i++) {
        for (size_t k = 0; k < self->regions[i].count; k++) {
            if (hc_heap_is_overrun(&self->regions[i].blocks[k])) {
                return &self->regions[i].blocks[k];
            }
        }
    }
    return NULL;
}

static int compare_with_region(const void *address, const void *item)
{
    const region *it = item;
    return (uintptr_t)address < (uintptr_t)it->base
               ? -1
               : (uintptr_t)address - (uintptr_t)it->base >= it->mapped_bytes;
}

static region *region_of(const hc_heap *self, const void *address)
{
    return self && self->count
               ? bsearch(address, self->regions, self->count, sizeof(region), compare_with_region)
               : NULL;
}

static int compare_with_block(const void *address, const void *item)
{
    const hc_heap_block *it = item;
    return (const char *)address < it->start ? -1 : (const char *)address >= it->end;
}

hc_heap_block *hc_heap_find(const hc_heap *self, const void *address)
{
    const region *holder = region_of(self, address);
    return holder ? bsearch(address, holder->blocks, holder->count, sizeof(hc_heap_block),
                            compare_with_block)
                  : NULL;
}

/* Regions that all began at one offset in a page would fight over a few sets of the cache. */
static region *add_region(hc_heap *self, size_t bytes)
{
    region added = {.mapped_bytes = round_up(bytes, SLACK_BYTES) + SLACK_BYTES + 2 * GUARD_BYTES,
                    .guarded = guarded_regions < MOST_GUARDED};
    added.base =
        mmap(NULL, added.mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (added.base == MAP_FAILED) {
        return NULL;
    }
    if (added.guarded) {
        mprotect(added.base, GUARD_BYTES, PROT_NONE);
        mprotect(added.base + added.mapped_bytes - GUARD_BYTES, GUARD_BYTES, PROT_NONE);
        guarded_regions++;
    }
    added.unused = added.base + GUARD_BYTES + self->count % 16 * 256;
    hc_cache_add_range(self->cache, added.base, added.mapped_bytes);
    self->regions = hc_grow(self->regions, self->count, sizeof added);
    region *place = &self->regions[self->count++];
    for (; place > self->regions && (uintptr_t)place[-1].base > (uintptr_t)added.base; place--) {
        *place = place[-1];
    }
    *place = added;
    return place;
}

static void remove_region(hc_heap *self, region *removed)
{
    hc_cache_forget_range(self->cache, removed->base);
    munmap(removed->base, removed->mapped_bytes);
    guarded_regions -= removed->guarded;
    free(removed->blocks);
    self->count--;
    memmove(removed, removed + 1, (size_t)(self->regions + self->count - removed) * sizeof(region));
}

static hc_heap_block *reuse(hc_heap *self, size_t class)
{
    hc_heap_block *block = hc_heap_find(self, self->first_free[class]);
    if (block) {
        self->first_free[class] = block->next_free;
    }
    return block;
}

/* A program whose arrays keep growing will not want its smaller ones again. */
static void release_large_below(hc_heap *self, size_t class)
{
    for (size_t smaller = class_of(LARGE_BYTES); smaller < class; smaller++) {
        for (const hc_heap_block *block = NULL; (block = reuse(self, smaller));) {
            remove_region(self, region_of(self, block->start));
        }
    }
}

static region *region_with_room(hc_heap *self, size_t class)
{
    if (bytes_of(class) >= LARGE_BYTES) {
        release_large_below(self, class);
        return add_region(self, bytes_of(class));
    }
    region *shared = region_of(self, self->shared);
    if (!shared || shared->unused + bytes_of(class) > shared->base + GUARD_BYTES + SHARED_BYTES) {
        shared = add_region(self, SHARED_BYTES);
        self->shared = shared ? shared->base : NULL;
    }
    return shared;
}

static hc_heap_block *cut(hc_heap *self, size_t class)
{
    region *source = region_with_room(self, class);
    if (!source) {
        return NULL;
    }
    source->blocks = hc_grow(source->blocks, source->count, sizeof(hc_heap_block));
    hc_heap_block *block = &source->blocks[source->count++];
    *block = (hc_heap_block){.start = source->unused, .end = source->unused + bytes_of(class)};
    source->unused = block->end;
    return block;
}

void *hc_heap_take(hc_heap *self, size_t bytes, size_t alignment, bool zeroed)
{
    if (bytes > SIZE_MAX / 2 || alignment > SIZE_MAX / 8) {
        return NULL;
    }
    size_t class = class_of(footprint(bytes) + (alignment > GRAIN_BYTES ? alignment : 0));
    size_t choices = bytes_of(class) >= LARGE_BYTES ? CLASSES_PER_DOUBLING : 1;
    hc_heap_block *block = NULL;
    for (size_t i = class; i < class + choices && i < CLASS_COUNT && !block; i++) {
        block = reuse(self, i);
    }
    bool is_used = block != NULL;
    if (!block && !(block = cut(self, class))) {
        return NULL;
    }
    block->given = (char *)round_up((uintptr_t)block->start, alignment);
    set_size(block, bytes);
    return zeroed && is_used ? memset(block->given, 0, bytes) : block->given;
}

/* The canary goes, so that a later and longer block finds the zeros that it expects. */
static void clear_canary(const hc_heap_block *block)
{
    memset(block->given + hc_heap_usable_bytes(block), 0, sizeof CANARY);
}

void hc_heap_give(hc_heap *self, hc_heap_block *block)
{
    char **first = &self->first_free[class_of((size_t)(block->end - block->start))];
    clear_canary(block);
    block->given = NULL;
    block->is_hollow = false;
    block->next_free = *first;
    *first = block->start;
}

bool hc_heap_resize(hc_heap_block *block, size_t bytes)
{
    size_t room = (size_t)(block->end - block->given);
    if (bytes > room || footprint(bytes) > room || footprint(bytes) < room / 2) {
        return false;
    }
    clear_canary(block);
    set_size(block, bytes);
    return true;
}

hc_heap *hc_heap_create(hc_cache *cache)
{
    hc_heap *self = hc_allocate(1, sizeof *self);
    self->cache = cache;
    return self;
}

void hc_heap_destroy(hc_heap *self)
{
    if (self) {
        self->cache = NULL;
        while (self->count) {
            remove_region(self, &self->regions[self->count - 1]);
        }
        free(self->regions);
        free(self);
    }
}
