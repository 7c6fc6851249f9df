/* Any number of first-in, first-out queues, found by key in constant time.
 *
 * Items carry their own links. The first item of a queue is also its entry in the hash table,
 * so an empty queue takes no memory. */
#ifndef HC_QUEUES_H
#define HC_QUEUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The `type` whose `member` is at `pointer`. */
#define HC_OWNER(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

typedef struct hc_link {
    struct hc_link *next; /* a ring */
    struct hc_link *previous;
    struct hc_link *chain; /* the next queue in the bucket; itself unless it is a queue's first */
    uint64_t key;
} hc_link;

typedef struct {
    hc_link **buckets;
    unsigned bits;
    size_t count; /* of queues */
} hc_queues;

void hc_queues_init(hc_queues *self);
void hc_queues_free(hc_queues *self);

void hc_queues_append(hc_queues *self, uint64_t key, hc_link *link);

/* Takes `link` out from anywhere in its queue. */
void hc_queues_remove(hc_queues *self, hc_link *link);

/* Null if the queue is empty. */
hc_link *hc_queues_first(const hc_queues *self, uint64_t key);

static inline bool hc_link_is_first(const hc_link *link)
{
    return link->chain != link;
}

/* Null after the last. */
static inline hc_link *hc_link_next(const hc_link *link)
{
    return hc_link_is_first(link->next) ? NULL : link->next;
}

#endif
