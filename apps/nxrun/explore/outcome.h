/* What a run came to, as its process leaves it in a file for the explorer. */
#ifndef NXRUN_OUTCOME_H
#define NXRUN_OUTCOME_H

#include <stddef.h>

#include "hypercube/run/result.h"

/* Some of an outcome's text. A zero byte follows it. */
typedef struct {
    size_t offset;
    size_t bytes;
} nxrun_excerpt;

/* A receive of the program's own, and the message that it took. */
typedef struct {
    hc_time posted;
    hc_time completed;
    uint64_t line;  /* a hash of its source line, or of its address if it has none */
    uint64_t rank;  /* from 0, among the sender's messages of that type which the node took */
    uint32_t place; /* the offset of ", at solve.f:88" */
    int32_t node;
    int32_t sender;
    int32_t type;
} nxrun_match;

typedef struct {
    uint64_t hash;       /* of all that a node printed */
    nxrun_excerpt start; /* and as much of it as is kept */
} nxrun_output;

/* The text follows the matches. */
typedef struct {
    size_t bytes; /* of it all */
    hc_status status;
    hc_time end;
    int64_t messages;
    uint64_t deadlock;    /* a hash of who is stuck, and where; 0 if none is */
    nxrun_excerpt report; /* what nxrun said at the end */
    nxrun_output outputs[HC_HOST + 1];
    size_t match_count;
    nxrun_match matches[]; /* by node, then by line, then in the order of posting */
} nxrun_outcome;

static inline const char *nxrun_outcome_text(const nxrun_outcome *self, size_t offset)
{
    return (const char *)&self->matches[self->match_count] + offset;
}

/* Compares two values as qsort wants. */
#define NXRUN_ORDER(one, other) (((one) > (other)) - ((one) < (other)))

/* Receives that compare equal here are those of one node at one line. */
static inline int nxrun_match_compare_lines(const nxrun_match *one, const nxrun_match *other)
{
    return one->node != other->node ? NXRUN_ORDER(one->node, other->node)
                                    : NXRUN_ORDER(one->line, other->line);
}

#endif
