/* What a node does with each byte of the result, and how it passes time. */
#ifndef GOSSIP_WORK_H
#define GOSSIP_WORK_H

#include <stdbool.h>

/* It does all three. */
typedef struct {
    double seconds_per_byte;
    double flops_per_byte;
    bool own; /* the user's gossip_own_work */
} gossip_load;

bool gossip_work_is_any(const gossip_load *load);
void gossip_work_on(const gossip_load *load, const char *pieces, long bytes);

/* The seconds that one more byte takes on this node. `pieces` has GOSSIP_WORK_SAMPLE_BYTES. */
#define GOSSIP_WORK_SAMPLE_BYTES 2048
double gossip_work_rate(const gossip_load *load, const char *pieces);

void gossip_pass_time(double seconds);

/* To a moment rather than for a while: half a nanosecond between two nodes can decide which gets a
 * channel, and would make a case depend on the ones before it. */
void gossip_sleep_until(double seconds);

#endif
