/* The Fortran bindings, which docs/gossip.md lists. All are subroutines, so that they need no
 * declarations, and a plan is an INTEGER handle. As with an NX call, an error ends the node. */
#include <cube.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/gossip/failure.h"
#include "kernels/gossip/gossip.h"

typedef void (*fortran_work)(const int32_t *first, const int32_t *count);

void gossip_create_(int32_t *plan, const char *name, size_t name_length);
void gossip_set_lengths_(const int32_t *plan, const int32_t *bytes);
void gossip_offset_(const int32_t *plan, const int32_t *node, int32_t *offset);
void gossip_set_work_(const int32_t *plan, const double *seconds_per_byte);
void gossip_set_costs_(const int32_t *plan, const double *short_startup, const double *long_startup,
                       const double *per_byte, const double *per_hop,
                       const int32_t *short_limit_bytes, const int32_t *all_ports);
void gossip_run_(const int32_t *plan, void *all);
void gossip_run_with_(const int32_t *plan, void *all, fortran_work work);
void gossip_destroy_(int32_t *plan);

enum {
    MAX_PLANS = 64,
    MAX_NAME = 64
};

/* A handle is a place here, from 1. */
static gossip *plans[MAX_PLANS + 1];

static gossip *find(const int32_t *plan)
{
    if (*plan < 1 || *plan > MAX_PLANS || !plans[*plan]) {
        gossip_fail("%d is not a plan; gossip_create gives 0 if the strategy is unknown or does "
                    "not apply to %ld nodes",
                    (int)*plan, numnodes());
    }
    return plans[*plan];
}

void gossip_create_(int32_t *plan, const char *name, size_t name_length)
{
    int32_t handle = 1;
    while (plans[handle]) {
        if (++handle > MAX_PLANS) {
            gossip_fail("%d plans are in use; destroy some", MAX_PLANS);
        }
    }
    while (name_length > 0 && name[name_length - 1] == ' ') {
        name_length--;
    }
    char trimmed[MAX_NAME];
    snprintf(trimmed, sizeof trimmed, "%.*s", (int)name_length, name);
    plans[handle] = gossip_create(trimmed);
    *plan = plans[handle] ? handle : 0;
}

void gossip_set_lengths_(const int32_t *plan, const int32_t *bytes)
{
    long nodes = numnodes();
    long *wide = gossip_present(calloc((size_t)nodes, sizeof *wide));
    for (long node = 0; node < nodes; node++) {
        wide[node] = bytes[node];
    }
    gossip_set_lengths(find(plan), wide);
    free(wide);
}

void gossip_offset_(const int32_t *plan, const int32_t *node, int32_t *offset)
{
    if (*node < 0 || *node > numnodes()) {
        gossip_fail("no offset for node %d; give 0 to %ld", (int)*node, numnodes());
    }
    *offset = (int32_t)gossip_offset(find(plan), *node);
}

void gossip_set_work_(const int32_t *plan, const double *seconds_per_byte)
{
    gossip_set_work(find(plan), *seconds_per_byte);
}

void gossip_set_costs_(const int32_t *plan, const double *short_startup, const double *long_startup,
                       const double *per_byte, const double *per_hop,
                       const int32_t *short_limit_bytes, const int32_t *all_ports)
{
    gossip_set_costs(find(plan), &(gossip_costs){*short_startup, *long_startup, *per_byte, *per_hop,
                                                 *short_limit_bytes, *all_ports != 0});
}

void gossip_run_(const int32_t *plan, void *all)
{
    gossip_run(find(plan), all, NULL, NULL);
}

static void call_fortran(void *context, long first, long count)
{
    (*(fortran_work *)context)(&(int32_t){(int32_t)first}, &(int32_t){(int32_t)count});
}

void gossip_run_with_(const int32_t *plan, void *all, fortran_work work)
{
    gossip_run(find(plan), all, call_fortran, &work);
}

void gossip_destroy_(int32_t *plan)
{
    if (*plan != 0) {
        gossip_destroy(find(plan));
        plans[*plan] = NULL;
        *plan = 0;
    }
}
