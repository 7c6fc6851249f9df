/* Times that no strategy can beat. docs/gossip.md derives them. */
#ifndef LAB_GOSSIP_BOUND_H
#define LAB_GOSSIP_BOUND_H

#include "hypercube/model/topology.h"

typedef enum {
    LAB_GOSSIP,
    LAB_BROADCAST, /* from node 0 */
    LAB_ALLTOALL,
    LAB_ALLREDUCE
} lab_operation;

/* The bytes are those of the result, which is in a piece for each node. */
typedef struct {
    lab_operation operation;
    int64_t nodes;
    double total_bytes;
    double least_bytes;
    double largest_bytes;
    double work_per_byte; /* in seconds, on the slowest node */
} lab_gossip_load;

/* For the machine with one port or with all, whichever it really has. */
double lab_gossip_bound(const hc_machine *machine, const hc_topology *topology, bool all_ports,
                        lab_gossip_load load);

int lab_gossip_dimension(int64_t nodes);

#endif
