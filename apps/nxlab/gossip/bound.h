/* Times that no gossip can beat. docs/gossip.md derives them. */
#ifndef LAB_GOSSIP_BOUND_H
#define LAB_GOSSIP_BOUND_H

#include "hypercube/model/machine.h"

typedef struct {
    int64_t nodes;
    double total_bytes;
    double least_bytes; /* of any node's piece */
    double work_per_byte;
} lab_gossip_load;

typedef struct {
    double seconds;
    const char *cause; /* "start-ups", "bytes" or "work" */
} lab_gossip_bound;

/* For the machine with one port or with all, whichever it really has. */
lab_gossip_bound lab_gossip_bound_of(const hc_machine *machine, bool all_ports,
                                     lab_gossip_load load);

int lab_gossip_dimension(int64_t nodes);

#endif
