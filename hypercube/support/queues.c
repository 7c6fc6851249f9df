#include "hypercube/support/queues.h"

#include <stdlib.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

static hc_link **bucket_of(const hc_queues *self, uint64_t key)
{
    uint32_t hash = (uint32_t)key * 0x9E3779B9U + (uint32_t)(key >> 32) * 0x6A09E667U;
    return &self->buckets[hash >> (32 - self->bits)];
}

/* The pointer to the queue's first link, or the null one that ends its bucket. */
static hc_link **slot_of(const hc_queues *self, uint64_t key)
{
    hc_link **slot = bucket_of(self, key);
    while (*slot && (*slot)->key != key) {
        slot = &(*slot)->chain;
    }
    return slot;
}

HC_APART static void grow(hc_queues *self)
{
    hc_link **old = self->buckets;
    size_t old_size = (size_t)1 << self->bits++;
    self->buckets = hc_allocate(2 * old_size, sizeof *self->buckets);
    for (size_t i = 0; i < old_size; i++) {
        while (old[i]) {
            hc_link *first = old[i];
            hc_link **bucket = bucket_of(self, first->key);
            old[i] = first->chain;
            first->chain = *bucket;
            *bucket = first;
        }
    }
    free(old);
}

void hc_queues_init(hc_queues *self)
{
    *self = (hc_queues){.bits = 8};
    self->buckets = hc_allocate((size_t)1 << self->bits, sizeof *self->buckets);
}

void hc_queues_free(hc_queues *self)
{
    free(self->buckets);
}

void hc_queues_append(hc_queues *self, uint64_t key, hc_link *link)
{
    hc_link **slot = slot_of(self, key);
    hc_link *first = *slot;
    if (first) {
        *link = (hc_link){.next = first, .previous = first->previous, .chain = link, .key = key};
        first->previous->next = link;
        first->previous = link;
        return;
    }
    *link = (hc_link){.next = link, .previous = link, .key = key};
    *slot = link;
    if (++self->count > (size_t)1 << (self->bits - 2)) {
        grow(self);
    }
}

void hc_queues_remove(hc_queues *self, hc_link *link)
{
    if (link->next == link) {
        *slot_of(self, link->key) = link->chain;
        self->count--;
        return;
    }
    if (hc_link_is_first(link)) {
        link->next->chain = link->chain;
        *slot_of(self, link->key) = link->next;
    }
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

hc_link *hc_queues_first(const hc_queues *self, uint64_t key)
{
    return *slot_of(self, key);
}
