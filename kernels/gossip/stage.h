/* From what a node sends and receives to the lines of its script: the posting, the ready messages,
 * the segments and the waits that every schedule of every operation shares. */
#ifndef GOSSIP_STAGE_H
#define GOSSIP_STAGE_H

#include <stddef.h>

#include "kernels/gossip/plan.h"

/* With no bytes, there is no message. */
typedef struct {
    long node;
    long at; /* a place, as in a script */
    long bytes;
} gossip_half;

typedef struct {
    gossip_half out;
    gossip_half in;
    long first; /* the pieces to report once `in` has come; `count` may be 0 */
    long count;
} gossip_swap;

/* Every node's stage has as many swaps, and the same settings. */
typedef struct {
    gossip_swap *swaps;
    long count;
    bool relays; /* a swap waits for the one before it, segment by segment */
    bool adds;   /* what comes in is doubles, to be added to those at its place */
    long segments;
    bool forced;
    long notice;
} gossip_stage;

/* One of `count` empty swaps, with the phase's segments and forcing for transfers whose mean length
 * is `usual_bytes`. */
gossip_stage gossip_stage_create(const gossip_round *round, const gossip_phase *phase, long count,
                                 long usual_bytes);

/* Adds them to the plan's script, and frees their swaps. A later stage's receives may be posted
 * during an earlier one, so two forced stages must not join the same two nodes. Pieces are
 * reported during the next transfer, beginning with those of `held`, unless that is null. */
void gossip_stages_write(const gossip_round *round, gossip_stage *stages, long count,
                         const gossip_swap *held);

/* The half that moves the pieces of nodes first to first + count - 1. */
static inline gossip_half gossip_half_of(const gossip_round *round, long node, long first,
                                         long count)
{
    return (gossip_half){node, round->offsets[first], gossip_bytes(round, first, count)};
}

#endif
