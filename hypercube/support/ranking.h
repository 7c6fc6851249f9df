/* Items in order of a key that can change: a heap in which each item knows its place. */
#ifndef HC_RANKING_H
#define HC_RANKING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Part of an item. All zero is in no ranking. */
typedef struct {
    int64_t key;
    size_t place; /* from 1 */
} hc_rank;

/* All zero is empty. */
typedef struct {
    hc_rank **heap;
    size_t count;
    size_t capacity;
} hc_ranking;

void hc_ranking_free(hc_ranking *self);

/* Adds `rank`, or moves it. */
void hc_ranking_set(hc_ranking *self, hc_rank *rank, int64_t key);
void hc_ranking_remove(hc_ranking *self, hc_rank *rank);

/* One with the least key, or null. */
static inline hc_rank *hc_ranking_first(const hc_ranking *self)
{
    return self->count ? self->heap[1] : NULL;
}

static inline bool hc_is_ranked(const hc_rank *rank)
{
    return rank->place;
}

#endif
