#include "apps/coupled/network.h"

#include <cube.h>
#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "apps/coupled/graph_file.h"
#include "kernels/program/program.h"

/* Two types, since a fault script may reorder the lists. */
enum {
    PREDECESSORS_TYPE = NETWORK_FIRST_TYPE,
    SUCCESSORS_TYPE
};

static bool read_file(graph *whole, const char *path, graph_error *error)
{
    if (strcmp(path, "-") == 0) {
        return graph_read(whole, stdin, "standard input", error);
    }
    FILE *stream = fopen(path, "r");
    if (!stream) {
        snprintf(error->text, sizeof error->text, "cannot read %s: %s", path, strerror(errno));
        return false;
    }
    bool ok = graph_read(whole, stream, path, error);
    fclose(stream);
    return ok;
}

static void explain_gap(const graph *whole, const char *path, int from, int to, graph_error *error)
{
    for (int node = 0; node < whole->nodes; node++) {
        if (whole->predecessors[node].count + whole->successors[node].count == 0) {
            snprintf(error->text, sizeof error->text,
                     "%s: node %d is in no edge; write edges like '0 -> 1', number the nodes from "
                     "0, and give their count to nxrun -n",
                     path, node);
            return;
        }
    }
    snprintf(error->text, sizeof error->text,
             "%s: there is no path from node %d to node %d; add edges until each node can reach "
             "every other",
             path, from, to);
}

/* Returns the diameter, or -1. */
static int build(graph *whole, const char *path, graph_error *error)
{
    whole->predecessors = program_allocate((size_t)whole->nodes, sizeof(graph_list));
    whole->successors = program_allocate((size_t)whole->nodes, sizeof(graph_list));
    for (int node = 0; !path && node < whole->nodes; node++) {
        graph_connect(whole, node, (node + 1) % whole->nodes);
    }
    if (path && !read_file(whole, path, error)) {
        return -1;
    }
    int from = 0;
    int to = 0;
    int diameter = graph_diameter(whole, &from, &to);
    if (diameter < 0) {
        explain_gap(whole, path, from, to, error);
    }
    return diameter;
}

static void send_list(long type, const graph_list *list, int node)
{
    size_t bytes = offsetof(graph_list, nodes) + (size_t)list->count * sizeof *list->nodes;
    csend(type, list, (long)bytes, node, 0);
}

void network_load(network *self, const char *path, long claimed_diameter)
{
    if (numnodes() > GRAPH_MOST_NODES) {
        program_refuse("a graph has at most %d nodes, not %ld", GRAPH_MOST_NODES, numnodes());
    }
    graph whole = {.nodes = (int)numnodes()};
    graph_error error = {""};
    bool reads = mynode() == 0;
    self->diameter = reads ? build(&whole, path, &error) : 0;
    program_require(self->diameter >= 0, "%s", error.text);
    program_require(claimed_diameter < 0 || claimed_diameter >= self->diameter,
                    "--diameter is %ld, but the graph's is %d; give that or more, or leave it out",
                    claimed_diameter, self->diameter);
    if (reads) {
        for (int node = 1; node < whole.nodes; node++) {
            send_list(PREDECESSORS_TYPE, &whole.predecessors[node], node);
            send_list(SUCCESSORS_TYPE, &whole.successors[node], node);
        }
        self->predecessors = whole.predecessors[0];
        self->successors = whole.successors[0];
    } else {
        crecv(PREDECESSORS_TYPE, &self->predecessors, sizeof self->predecessors);
        crecv(SUCCESSORS_TYPE, &self->successors, sizeof self->successors);
    }
    free(whole.predecessors);
    free(whole.successors);
}
