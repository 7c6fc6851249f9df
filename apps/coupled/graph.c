#include "apps/coupled/graph.h"

#include <string.h>

void graph_connect(graph *self, int from, int to)
{
    graph_list *out = &self->successors[from];
    for (int i = 0; i < out->count; i++) {
        if (out->nodes[i] == to) {
            return;
        }
    }
    if (from != to) {
        graph_list *in = &self->predecessors[to];
        out->nodes[out->count++] = (int16_t)to;
        in->nodes[in->count++] = (int16_t)from;
    }
}

/* Returns the greatest distance from `source`, or -1 with a node that has no path from it. */
static int furthest(const graph *self, int source, int *unreached)
{
    int distance[GRAPH_MOST_NODES];
    int queue[GRAPH_MOST_NODES] = {source};
    memset(distance, -1, sizeof distance);
    distance[source] = 0;
    int reached = 1;
    for (int next = 0; next < reached && reached < self->nodes; next++) {
        const graph_list *out = &self->successors[queue[next]];
        for (int i = 0; i < out->count; i++) {
            if (distance[out->nodes[i]] < 0) {
                distance[out->nodes[i]] = distance[queue[next]] + 1;
                queue[reached++] = out->nodes[i];
            }
        }
    }
    for (*unreached = 0; *unreached < self->nodes; ++*unreached) {
        if (distance[*unreached] < 0) {
            return -1;
        }
    }
    return distance[queue[reached - 1]];
}

int graph_diameter(const graph *self, int *from, int *to)
{
    int diameter = 0;
    for (*from = 0; *from < self->nodes; ++*from) {
        int distance = furthest(self, *from, to);
        if (distance < 0) {
            return -1;
        }
        diameter = distance > diameter ? distance : diameter;
    }
    return diameter;
}
