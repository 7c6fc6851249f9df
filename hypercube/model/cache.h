/* The i860's data cache, its TLB, and the memory behind them, one access at a time.
 *
 * The cache has 128 sets of 32-byte lines, so each way holds one page's worth, and a line's set is
 * fixed by its offset in its page. It writes back, and a write that misses goes to memory without
 * filling a line. Memory is slower for a transfer that is not in the page of the one before.
 *
 * The addresses are the host's. No result depends on which page an address is in, only on whether
 * two are in the same one. Memory that the cache has not been told of is free, and changes nothing:
 * it is the host's C library's, and lies at other offsets in other layouts. */
#ifndef HC_CACHE_H
#define HC_CACHE_H

#include <stddef.h>

#include "hypercube/model/machine.h"

enum {
    HC_LINE_SHIFT = 5,
    HC_PAGE_SHIFT = 12,
    HC_LINE_BYTES = 1 << HC_LINE_SHIFT,
    HC_PAGE_BYTES = 1 << HC_PAGE_SHIFT,
    HC_CACHE_SETS = HC_PAGE_BYTES / HC_LINE_BYTES,
    HC_LINE_WORDS = HC_LINE_BYTES / 8,
    HC_TLB_SETS = 16,
    HC_TLB_WAYS = 4,
    HC_DIRTY = 1
};

/* Compiled code calls these in mid-statement, and saves only its general registers. */
#define HC_SPARES_FLOATS __attribute__((target("general-regs-only")))

typedef enum {
    HC_READ,
    HC_WRITE,
    HC_PIPELINED_READ /* takes a line that is there, and fills none */
} hc_access;

/* What accesses have cost, beyond the price of a hit. */
typedef struct {
    hc_time time;
    int64_t misses;
} hc_stall;

typedef struct {
    uintptr_t start;
    size_t bytes;
    uintptr_t renumbering; /* added to a host's page number, to find the TLB's set */
} hc_cached_range;

/* A line's page, doubled, and perhaps HC_DIRTY; or 0 for no line. */
typedef uint32_t hc_tag;

typedef struct {
    /* The profile's prices, at this node's speed. */
    hc_time latency;
    hc_time word;
    hc_time page_miss;
    hc_time tlb_miss;
    hc_time pipeline_step;
    hc_time pipeline_startup;

    hc_cached_range *ranges; /* in rising order */
    size_t range_count;
    size_t ranges_ever;
    hc_cached_range latest_range;
    hc_tag open_page;
    hc_tag tlb[HC_TLB_SETS][HC_TLB_WAYS];
    size_t ways;
    /* These two are for compiled code, which finds them from the address of `tags`. */
    _Alignas(16) void (*on_miss[2])(void);     /* of a read, and of a write */
    _Alignas(16) hc_tag tags[][HC_CACHE_SETS]; /* by way, the latest used first */
} hc_cache;

/* Empty, or null if the machine has no cache. */
hc_cache *hc_cache_create(const hc_machine *machine, double speed);

void hc_cache_price(hc_cache *self, const hc_machine *machine, double speed);

/* These three tolerate null. Forgetting a range drops its lines, at no cost. */
void hc_cache_destroy(hc_cache *self);
void hc_cache_add_range(hc_cache *self, const void *start, size_t bytes);
void hc_cache_forget_range(hc_cache *self, const void *start);

/* Adds the cost of one access to `stall`. */
HC_SPARES_FLOATS void hc_cache_access(hc_cache *self, uintptr_t address, hc_access access,
                                      hc_stall *stall);

/* Whether `address` is in a range, which is then `latest_range`. */
HC_SPARES_FLOATS bool hc_cache_covers(hc_cache *self, uintptr_t address);

/* What it costs to turn to memory at `address`, which is in `latest_range`: the TLB and the page.
 */
HC_SPARES_FLOATS hc_time hc_cache_turn_to(hc_cache *self, uintptr_t address);

#define HC_TAG_OF(address) ((hc_tag)((address) >> HC_PAGE_SHIFT << 1))
#define HC_SET_OF(address) (((address) >> HC_LINE_SHIFT) % HC_CACHE_SETS)

#endif
