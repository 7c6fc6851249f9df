/* The pieces of a trial: how long each is, and what it holds. Every node can work out any piece. */
#ifndef GOSSIP_PIECES_H
#define GOSSIP_PIECES_H

#include <stdint.h>

typedef enum {
    GOSSIP_EQUAL,
    GOSSIP_RANDOM,   /* 0 to twice the mean */
    GOSSIP_ONE_LARGE /* one node has all the bytes */
} gossip_shape;

void gossip_pieces_lengths(long *lengths, long nodes, gossip_shape shape, long mean_bytes,
                           uint64_t seed);

/* Call it before the two below. */
void gossip_pieces_start(void);

/* No byte is zero, and pieces differ from node to node and from turn to turn. */
void gossip_pieces_fill(char *piece, long bytes, long node, long turn);

/* The place of the first wrong byte, or -1. */
long gossip_pieces_check(const char *piece, long bytes, long node, long turn);

/* This node's terms of a global sum, which are whole numbers, so that any order gives one sum. */
void gossip_pieces_fill_terms(char *vector, long bytes, long turn);

/* As gossip_pieces_check, for the sums from byte `offset` of the vector on. */
long gossip_pieces_check_sums(const char *piece, long bytes, long offset, long turn);

#endif
