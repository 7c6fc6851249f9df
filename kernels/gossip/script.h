/* One node's part in a schedule, as a list of calls. It is written once for the lengths and then
 * played for each run, so that a run spends no time on working out partners and places. */
#ifndef GOSSIP_SCRIPT_H
#define GOSSIP_SCRIPT_H

#include <stdint.h>

#include "kernels/gossip/gossip.h"

typedef enum {
    GOSSIP_WAIT,   /* for line `other` */
    GOSSIP_SEND,   /* to node `other` */
    GOSSIP_POST,   /* a receive */
    GOSSIP_REPORT, /* `count` pieces, from that of node `other` */
    GOSSIP_COPY,   /* `count` runs from place `other`; after each, the two places move on */
    GOSSIP_ADD     /* the doubles at place `other` */
} gossip_call;

/* A place is an offset into the round's `all`, or if it is negative, into the script's own room. */
typedef struct {
    int32_t call;
    int32_t at;
    int32_t bytes;
    int32_t other;
    union {
        int32_t type;
        int32_t count;
    };
    int32_t id;
    int32_t at_step;
    int32_t other_step;
} gossip_line;

/* All zero is an empty one. */
typedef struct {
    gossip_line *lines;
    long count;
    char *room_end;
    long capacity;
    long room_bytes;
} gossip_script;

/* Returns the line's number. */
long gossip_script_add(gossip_script *self, gossip_line line);

/* The place of that much more room. */
long gossip_script_room(gossip_script *self, long bytes);

void gossip_script_report(gossip_script *self, long first, long count);

/* Call it after the last line. */
void gossip_script_settle(gossip_script *self);

void gossip_script_play(const gossip_script *self, const gossip_round *round);

/* Frees what it holds, and leaves it empty. */
void gossip_script_clear(gossip_script *self);

#endif
