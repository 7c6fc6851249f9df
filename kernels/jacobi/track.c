#include "kernels/jacobi/track.h"

jacobi_track jacobi_track_start(int order, int nodes)
{
    int pairs = (order + 1) / 2;
    return (jacobi_track){
        .positions = 2 * pairs, .pairs = pairs, .ranks = nodes < pairs ? nodes : pairs};
}

void jacobi_track_advance(jacobi_track *self)
{
    self->stage = self->stage + 1 < 2 * self->positions ? self->stage + 1 : 0;
}

/* The track is a loop twice as long as the row, out and back, and all columns move along it by
 * one place a stage. */
int jacobi_track_column(const jacobi_track *self, int position)
{
    int last_place = 2 * self->positions - 1;
    bool outward = ((position + self->stage) & 1) == 0;
    int start = (outward ? position : last_place - position) - self->stage;
    if (start < 0) {
        start += last_place + 1;
    }
    return start < self->positions ? start : last_place - start;
}

bool jacobi_track_is_idle(const jacobi_track *self, int pair)
{
    return (self->stage & 1) == 1 && pair == self->pairs - 1;
}

int jacobi_track_first_pair(const jacobi_track *self, int rank)
{
    return rank < self->ranks ? rank * self->pairs / self->ranks : self->pairs;
}

int jacobi_track_owner(const jacobi_track *self, int pair)
{
    return ((pair + 1) * self->ranks - 1) / self->pairs;
}

/* Each step crosses one dimension, and the highest is crossed most often. So the nodes that a
 * dimension exchange hears from in any one step lie evenly round the ring. That matters with
 * symmetry, where a node works only on the rotations of the half of the ring ahead of it. */
static void gray_ring(int nodes, int *ring)
{
    int highest = 1;
    while (2 * highest < nodes) {
        highest *= 2;
    }
    for (int step = 1, node = 0, rank = 0; rank < nodes; step++) {
        if (node < nodes) {
            ring[rank++] = node;
        }
        node ^= highest / (step & -step);
    }
}

void jacobi_track_ring(wiring machine, int *ring)
{
    if (!machine.columns) {
        gray_ring(machine.nodes, ring);
        return;
    }
    for (int rank = 0; rank < machine.nodes; rank++) {
        ring[rank] = wiring_ring_node(machine, rank);
    }
}
