#include <cube.h>
#include <errno.h>
#include <stdlib.h>

#include "detect/detector.h"
#include "kernels/wiring/wiring.h"

/* Clearing the lowest bit keeps each subcube's links inside it, so that a network of distant
 * sites has only one long link for each site. */
static long parent_of(const detect *self, bool star, long node)
{
    if (node == 0) {
        return -1;
    }
    if (star) {
        return 0;
    }
    return self->options.parents ? self->options.parents[node] : node & (node - 1);
}

/* It is a tree if every node's own climb ends at the root. */
static bool reaches_root(const detect *self, bool star)
{
    long nodes = numnodes();
    long node = mynode();
    for (long hops = 0; hops < nodes && node > 0 && node < nodes; hops++) {
        node = parent_of(self, star, node);
    }
    return node == 0;
}

/* Returns how many links there are, and stores them unless `links` is null. */
static long list_links(const detect *self, bool star, detect_link *links)
{
    long me = mynode();
    long nodes = numnodes();
    long parent = parent_of(self, star, me);
    long count = 0;
    for (long node = 0; node < nodes; node++) {
        if (node == parent || parent_of(self, star, node) == me) {
            if (links) {
                links[count].node = node;
            }
            count++;
        }
    }
    return count;
}

static int build(detect *self, bool star)
{
    if (!reaches_root(self, star)) {
        return EINVAL;
    }
    self->links = calloc((size_t)list_links(self, star, NULL) + 1, sizeof *self->links);
    if (!self->links) {
        return ENOMEM;
    }
    self->link_count = list_links(self, star, self->links);
    self->parent = mynode() == 0 ? NULL : detect_tree_link(self, parent_of(self, star, mynode()));
    return 0;
}

int detect_tree_build(detect *self, bool star)
{
    wiring machine = wiring_of_machine();
    if (!machine.columns || self->options.parents) {
        return build(self, star);
    }
    int *parents = calloc((size_t)machine.nodes, sizeof *parents);
    for (int node = 1; parents && node < machine.nodes; node++) {
        parents[node] = wiring_parent(machine, node);
    }
    self->options.parents = parents;
    int failure = parents ? build(self, star) : ENOMEM;
    self->options.parents = NULL;
    free(parents);
    return failure;
}

/* The timing spreads from the root, so that no node is pinged while it pings. The first trip
 * only makes sure that the child is listening. */
void detect_tree_measure(detect *self)
{
    enum {
        TRIPS = 2
    };
    long type = self->options.message_type + 1;
    detect_message ping = {0};
    for (int trip = 0; self->parent && trip < TRIPS; trip++) {
        crecv(type, &ping, sizeof ping);
        csend(type, &ping, sizeof ping, self->parent->node, 0);
    }
    for (detect_link *link = self->links; link < self->links + self->link_count; link++) {
        for (int trip = 0; link != self->parent && trip < TRIPS; trip++) {
            double start = dclock();
            csend(type, &ping, sizeof ping, link->node, 0);
            crecv(type, &ping, sizeof ping);
            link->seconds = dclock() - start;
        }
    }
}

const detect_link *detect_tree_link(const detect *self, long node)
{
    long low = 0;
    long high = self->link_count - 1;
    while (low < high) {
        long middle = (low + high) / 2;
        if (self->links[middle].node < node) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &self->links[low];
}
