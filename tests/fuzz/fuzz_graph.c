/* Links: apps/coupled/graph.c apps/coupled/graph_file.c hypercube/support/ -lm */
#include <assert.h>

#include "apps/coupled/graph_file.h"

enum {
    NODES = 5
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = fmemopen((void *)data, size, "r");
    assert(stream);
    graph_list predecessors[NODES] = {0};
    graph_list successors[NODES] = {0};
    graph whole = {NODES, predecessors, successors};
    graph_error error;
    if (graph_read(&whole, stream, "fuzz", &error)) {
        int from = 0;
        int to = 0;
        int diameter = graph_diameter(&whole, &from, &to);
        assert(diameter < 0 ? from < NODES && to < NODES : diameter < NODES);
    }
    fclose(stream);
    return 0;
}
