#include "kernels/collective/collective.h"

#include <cube.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/collective/operations.h"
#include "kernels/gossip/failure.h"

static const gossip_operation *operation_named(const char *name)
{
    static const gossip_operation *const ALL[] = {&collective_broadcast, &collective_alltoall,
                                                  &collective_allreduce, NULL};
    const gossip_operation *const *it = ALL;
    while (*it && strcmp((*it)->name, name) != 0) {
        it++;
    }
    return strcmp(name, "gossip") == 0 ? &gossip_itself : *it;
}

const gossip_strategy *collective_strategy_at(const char *operation, int i)
{
    const gossip_operation *named = operation_named(operation);
    return named ? gossip_strategy_of(named, i) : NULL;
}

const gossip_strategy *collective_strategy_named(const char *operation, const char *name)
{
    const gossip_operation *named = operation_named(operation);
    long parameters[GOSSIP_MAX_PARAMETERS];
    return named ? gossip_strategy_find(named, name, parameters) : NULL;
}

gossip *collective_create(const char *operation, const char *strategy, long bytes, long root)
{
    const gossip_operation *named = operation_named(operation);
    long nodes = numnodes();
    long grain = named == &collective_allreduce ? (long)sizeof(double) : 1;
    bool is_cut = named == &collective_allreduce || named == &collective_broadcast;
    root = named == &collective_broadcast ? root : 0;
    if (root < 0 || root >= nodes) {
        gossip_fail("the root is %ld; give a node from 0 to %ld", root, nodes - 1);
    }
    if (bytes < 0 || bytes % grain || (!is_cut && bytes > INT32_MAX / 2 / nodes)) {
        gossip_fail("%s of %ld bytes: give a multiple of %ld, and under 1 GiB in all", operation,
                    bytes, grain);
    }
    gossip *plan = named ? gossip_plan_create(named, strategy, root) : NULL;
    if (plan) {
        long share = is_cut ? bytes / grain / nodes * grain : bytes;
        long larger = is_cut ? bytes / grain % nodes : 0;
        for (long node = 0; node < nodes; node++) {
            plan->lengths[node] = share + (node < larger ? grain : 0);
        }
        gossip_set_lengths(plan, plan->lengths);
    }
    return plan;
}
