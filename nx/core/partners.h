/* How the nodes in a global operation find their partners, and what they say to them.
 *
 * Those that return bool give false after nx_refuse. */
#ifndef NX_PARTNERS_H
#define NX_PARTNERS_H

#include "nx/core/node.h"

enum {
    NX_BARRIER_TYPE = HC_FIRST_SYSTEM_TYPE,
    NX_COLLECT_TYPE,
    NX_LENGTHS_TYPE,
    NX_FIRST_REDUCE_TYPE,
    NX_NOTHING = -1 /* as a length: no message goes that way */
};

/* Evenly spaced nodes, this one among them: the whole machine, a row or a column. A power of two of
 * them have ranks. The first of the members pair up, and the even one acts for both. */
typedef struct {
    int32_t first;
    int32_t stride;
    int32_t count;
    int32_t me; /* among the members */
    int32_t ranks;
    int32_t pairs;
    int32_t rank;
} nx_group;

nx_group nx_group_of(int32_t first, int32_t stride, int32_t count);

/* The member that acts for a rank, which is also the first of those that it acts for. */
static inline int32_t nx_member_of(const nx_group *self, int32_t rank)
{
    return rank < self->pairs ? 2 * rank : rank + self->pairs;
}

static inline bool nx_is_paired(const nx_group *self)
{
    return self->me < 2 * self->pairs;
}

bool nx_is_on_node(void);

typedef struct {
    nx_group group;
    int32_t type;
    int32_t whole_bytes; /* what all must agree on; with NX_NOTHING, each message's own length */
} nx_meeting;

typedef struct {
    const void *out;
    int32_t out_bytes;
    void *in;
    int32_t in_bytes;
} nx_trade;

/* Sends to one member, and receives from the same or another. */
bool nx_pass(const nx_meeting *self, int32_t to, int32_t from, nx_trade trade);

/* For a partner that sends at the same time. */
bool nx_exchange(const nx_meeting *self, int32_t partner, nx_trade trade);

#endif
