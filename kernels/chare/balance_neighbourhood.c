/* Adaptive contracting within a neighbourhood, after the Chare Kernel's scheme.
 *
 * A node's load is its count of waiting seeds. A new seed rolls to the least loaded neighbour until
 * it finds a hollow or has made nodedim() moves, which cross a cube. Where a neighbour is nearly
 * idle it always takes the first step; where all are saturated it takes none. Loads ride on seeds
 * and calls, and are sent alone each period and on going idle. A node above its neighbours also
 * hands on its shallowest seed. The marks and the period are our own choices. */
#include <cube.h>

#include "kernels/chare/balancer.h"
#include "kernels/chare/seeds.h"

enum {
    LOW_MARK = 2,
    HIGH_MARK = 8
};
static const double PERIOD_SECONDS = 0.1;

typedef struct {
    int node;
    int load; /* its last word, plus the seeds sent there since */
    int told; /* what it believes of this node */
} neighbour;

static neighbour neighbours[CHARE_MAX_NEIGHBOURS];
static int neighbour_count;
static double next_report_seconds;

static void start(void)
{
    int nodes[CHARE_MAX_NEIGHBOURS];
    neighbour_count = chare_balancer_neighbours(nodes);
    for (int i = 0; i < neighbour_count; i++) {
        neighbours[i] = (neighbour){.node = nodes[i]};
    }
    next_report_seconds = 0;
}

/* Loads above the high mark are all alike, which spares a saturated cube its reports. */
static int own_load(void)
{
    int count = chare_seeds_count();
    return count < HIGH_MARK ? count : HIGH_MARK;
}

static neighbour *find(int node)
{
    for (int i = 0; i < neighbour_count; i++) {
        if (neighbours[i].node == node) {
            return &neighbours[i];
        }
    }
    return NULL;
}

/* Ties go to each dimension in turn, or the high ones would never be crossed. */
static neighbour *least_loaded(void)
{
    static int first;
    first = (first + 1) % neighbour_count;
    neighbour *least = &neighbours[first];
    for (int i = 0; i < neighbour_count; i++) {
        if (neighbours[i].load < least->load) {
            least = &neighbours[i];
        }
    }
    return least;
}

static void contract(chare_envelope *seed, neighbour *to)
{
    to->load++;
    chare_balancer_send(seed, to->node);
}

static void place(chare_envelope *seed)
{
    neighbour *least = least_loaded();
    bool must_leave = seed->hops == 0 && least->load < LOW_MARK;
    if (must_leave || (seed->hops < nodedim() && least->load < own_load())) {
        contract(seed, least);
    } else {
        chare_seeds_add(seed);
    }
}

static int stamp(int node)
{
    neighbour *to = find(node);
    if (to) {
        to->told = own_load();
    }
    return own_load();
}

static void hear(const chare_envelope *envelope)
{
    neighbour *from = find(envelope->source);
    if (from) {
        from->load = envelope->note;
        from->told += envelope->kind == CHARE_SEED;
    }
}

static void report(void)
{
    for (int i = 0; i < neighbour_count; i++) {
        if (neighbours[i].told != own_load()) {
            chare_balancer_tell(neighbours[i].node, stamp(neighbours[i].node));
        }
    }
    next_report_seconds = dclock() + PERIOD_SECONDS;
}

static void turn(bool idle)
{
    neighbour *least = least_loaded();
    if (least->load + 1 < own_load()) {
        contract(chare_seeds_take_shallowest(), least);
    }
    if (idle || dclock() >= next_report_seconds) {
        report();
    }
}

const chare_balancer chare_balancer_neighbourhood = {.name = "neighbourhood",
                                                     .start = start,
                                                     .place = place,
                                                     .turn = turn,
                                                     .stamp = stamp,
                                                     .hear = hear};
