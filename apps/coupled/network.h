/* Gives each node its own place in the user's graph, and no more. */
#ifndef COUPLED_NETWORK_H
#define COUPLED_NETWORK_H

#include "apps/coupled/graph.h"

enum {
    NETWORK_FIRST_TYPE = 10000
};

typedef struct {
    graph_list predecessors;
    graph_list successors;
    int diameter; /* the true one, to check against; known on node 0 only */
} network;

/* Every node calls it, and node 0 reads the file: "-" is standard input, and null a directed ring.
 * Refuses a bad graph, and one whose diameter is above a `claimed_diameter` of 0 or more.
 * Uses two message types, from NETWORK_FIRST_TYPE. */
void network_load(network *self, const char *path, long claimed_diameter);

#endif
