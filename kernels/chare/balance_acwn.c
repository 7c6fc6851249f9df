/* Adaptive contracting within a neighbourhood, as Shu and Kale's Chare Kernel had it.
 *
 * Seeds and calls wait in one queue, in order of arrival, and its length is the node's load. A node
 * knows only what its neighbours last said, so it does not allow for what it has sent them since.
 * The rules and the numbers are those of the kernel's source of June 1995;
 * docs/divide-and-conquer.md says which details are ours. */
#include <cube.h>
#include <stdlib.h>

#include "kernels/chare/balancer.h"
#include "kernels/chare/kernel.h"
#include "kernels/chare/post.h"

enum {
    LOW_MARK = 2,
    HIGH_MARK = 8,
    MOST_MOVES = 2,
    /* A difference of loads must exceed these. */
    PLACING_GAP = 1,
    REPORTING_GAP = 3,
    SHEDDING_GAP = 5
};
static const double REPORT_SECONDS = 0.1;
static const double SHED_SECONDS = 0.2;

static struct neighbourhood {
    int count;
    int nodes[CHARE_MAX_NEIGHBOURS];
    int heard[CHARE_MAX_NEIGHBOURS];
    int told[CHARE_MAX_NEIGHBOURS];
    int in_turn;
    double next_report_seconds;
    double next_shed_seconds;
} near;

static void start(void)
{
    double now = dclock();
    near = (struct neighbourhood){.next_report_seconds = now + REPORT_SECONDS,
                                  .next_shed_seconds = now + SHED_SECONDS};
    near.count = chare_balancer_neighbours(near.nodes);
}

/* No more than a note can hold. */
static int own_load(void)
{
    return chare_kernel.calls.count < INT16_MAX ? chare_kernel.calls.count : INT16_MAX;
}

/* Returns the least load, and sets `node` to where a seed would go. While any neighbour is idle
 * all take turns, even the busy ones. */
static int least_load(int *node)
{
    int least = 0;
    for (int i = 1; i < near.count; i++) {
        least = near.heard[i] < near.heard[least] ? i : least;
    }
    int load = near.heard[least];
    if (load == 0) {
        least = near.in_turn = (near.in_turn + 1) % near.count;
    }
    *node = near.nodes[least];
    return load;
}

static bool is_better_by(int least, int gap)
{
    return least <= HIGH_MARK && own_load() - least > gap;
}

static void place(chare_envelope *seed)
{
    int node;
    int least = least_load(&node);
    if (seed->hops < MOST_MOVES && (least < LOW_MARK || is_better_by(least, PLACING_GAP))) {
        chare_balancer_send(seed, node);
    } else {
        chare_queue_push(&chare_kernel.calls, seed);
    }
}

static int stamp(int node)
{
    for (int i = 0; i < near.count; i++) {
        if (near.nodes[i] == node) {
            near.told[i] = own_load();
        }
    }
    return own_load();
}

static void hear(const chare_envelope *envelope)
{
    for (int i = 0; i < near.count; i++) {
        if (near.nodes[i] == envelope->source) {
            near.heard[i] = envelope->note;
        }
    }
}

static bool is_misinformed(int i)
{
    return abs(own_load() - near.told[i]) > REPORTING_GAP;
}

static void report(void)
{
    for (int i = 0; i < near.count; i++) {
        if (is_misinformed(i)) {
            chare_balancer_tell(near.nodes[i], stamp(near.nodes[i]));
        }
    }
}

/* The oldest seed goes, and stays where it lands. */
static void shed(void)
{
    int node;
    if (is_better_by(least_load(&node), SHEDDING_GAP)) {
        chare_envelope *seed = chare_queue_take(&chare_kernel.calls, CHARE_SEED);
        if (seed) {
            seed->hops = MOST_MOVES;
            chare_balancer_send(seed, node);
        }
    }
}

/* Moves a timer past `now`, and says whether it had run out. */
static bool is_due(double *next, double period, double now)
{
    if (now < *next) {
        return false;
    }
    *next = now + period;
    return true;
}

/* A node that blocks has no timers. So one that owes a report polls until it is due, or until a
 * message comes: that may be a search for quiescence, after which it must send nothing. */
static void report_before_blocking(void)
{
    for (int i = 0; i < near.count; i++) {
        if (is_misinformed(i)) {
            while (!is_due(&near.next_report_seconds, REPORT_SECONDS, dclock()) &&
                   !iprobe(CHARE_TYPE_ENVELOPE)) {
            }
            report();
            return;
        }
    }
}

static void turn(bool idle)
{
    double now = dclock();
    if (is_due(&near.next_shed_seconds, SHED_SECONDS, now)) {
        shed();
    }
    if (is_due(&near.next_report_seconds, REPORT_SECONDS, now)) {
        report();
    } else if (idle) {
        report_before_blocking();
    }
}

const chare_balancer chare_balancer_acwn = {
    .name = "acwn", .start = start, .place = place, .turn = turn, .stamp = stamp, .hear = hear};
