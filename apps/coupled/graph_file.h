/* The text form of a graph, which docs/termination.md describes. */
#ifndef COUPLED_GRAPH_FILE_H
#define COUPLED_GRAPH_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include "apps/coupled/graph.h"

typedef struct {
    char text[512];
} graph_error;

/* Adds the edges of a file, which errors call `name`. */
bool graph_read(graph *self, FILE *stream, const char *name, graph_error *error);

#endif
