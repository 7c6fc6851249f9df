/* A directed graph on the nodes of the cube. Nothing here sends a message. */
#ifndef COUPLED_GRAPH_H
#define COUPLED_GRAPH_H

#include <stdint.h>

enum {
    GRAPH_MOST_NODES = 1024
};

typedef struct {
    int count;
    int16_t nodes[GRAPH_MOST_NODES];
} graph_list;

/* Start one with only `nodes` set and both arrays of that many empty lists. */
typedef struct {
    int nodes;
    graph_list *predecessors;
    graph_list *successors;
} graph;

/* An edge that is already there, or from a node to itself, changes nothing. */
void graph_connect(graph *self, int from, int to);

/* The longest of the shortest paths, by breadth-first search. Returns -1, and names a pair with no
 * path, if the graph is not strongly connected. */
int graph_diameter(const graph *self, int *from, int *to);

#endif
