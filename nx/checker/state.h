/* The checker's state for one node. */
#ifndef NX_CHECKER_STATE_H
#define NX_CHECKER_STATE_H

#include "nx/checker/ranges.h"
#include "nx/core/node.h"

enum {
    NX_ZONE_SHIFT = 8,
    NX_ZONES = 1024,
    NX_RESTING_IDS = 16,
    NX_MOST_MISTAKES = 64
};

typedef struct {
    uint32_t site;
    int32_t lines_on; /* from the line of `site` */
} nx_place_in_code;

typedef struct {
    const char *call; /* that began it; null if the ticket is not watched */
    uint32_t site;
    const void *buffer;
    bool receives;
    bool polled;
    bool is_settled; /* there is no more to say of its buffer */
    uint64_t checksum;
    /* The access that counts if the message reaches it, or if the data has changed. */
    const char *verb; /* or null */
    nx_place_in_code touched_at;
    size_t touched_offset;
} nx_transfer;

/* An id that has been waited for is not given out again at once, so that a second wait shows. */
typedef struct {
    int32_t id; /* 0 for none */
    uint32_t waited_at;
} nx_resting_id;

typedef struct nx_checker {
    nx_ranges received; /* what may be neither read nor written */
    nx_ranges sent;     /* what may be read */
    /* The program's probes look here and not in the cache, at a copy of its first way that lacks
     * the watched lines. These three lie as in an hc_cache. */
    _Alignas(16) void (*on_miss[2])(void);
    _Alignas(16) hc_tag tags[HC_CACHE_SETS];
    hc_tag second_way[HC_CACHE_SETS]; /* always empty */
    /* False for a zone of memory, and all that share its number, if nothing is watched there. */
    bool may_be_watched[NX_ZONES];
    nx_transfer *transfers; /* by ticket */
    int32_t transfer_count;
    nx_resting_id resting[NX_RESTING_IDS];
    uint32_t waits;
    uint32_t global_operations;
    const struct symbols *symbols;
    uint64_t *reported; /* a hash of each mistake */
    size_t reported_count;
} nx_checker;

#endif
