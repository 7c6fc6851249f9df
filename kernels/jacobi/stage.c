#include "kernels/jacobi/stage.h"

#include <cube.h>
#include <stdlib.h>

#include "kernels/jacobi/blas.h"

bool jacobi_stage_create(jacobi_stage *self, jacobi_columns *columns, const jacobi_options *options)
{
    size_t pairs = (size_t)columns->pair_count + 1;
    size_t nodes = (size_t)numnodes();
    *self = (jacobi_stage){.columns = columns,
                           .options = options,
                           .rotations = calloc(pairs, sizeof *self->rotations),
                           .pivots = calloc(pairs, sizeof *self->pivots),
                           .columns_rotated = calloc(pairs, sizeof *self->columns_rotated),
                           .rotation_gossip = gossip_create(options->gossip),
                           .gossiped = calloc((size_t)columns->track.pairs, sizeof *self->gossiped),
                           .count_gossip = gossip_create(options->gossip),
                           .counts = calloc(nodes, sizeof *self->counts),
                           .ranks = calloc(nodes, sizeof *self->ranks),
                           .bytes = calloc(nodes, sizeof *self->bytes)};
    return self->rotations != NULL && self->pivots != NULL && self->columns_rotated != NULL &&
           self->rotation_gossip != NULL && self->gossiped != NULL && self->counts != NULL &&
           self->ranks != NULL && self->bytes != NULL;
}

void jacobi_stage_release(jacobi_stage *self)
{
    free(self->rotations);
    free(self->pivots);
    free(self->columns_rotated);
    gossip_destroy(self->rotation_gossip);
    free(self->gossiped);
    gossip_destroy(self->count_gossip);
    free(self->counts);
    free(self->ranks);
    free(self->bytes);
}

/* What the `auto` strategy needs to know: the time that a byte of rotations takes to apply. */
static double measure_work(const jacobi_columns *columns)
{
    const double cosine = 1;
    const double sine = 0;
    int length = 2 * columns->pair_count;
    double start = dclock();
    drot_(&length, columns->storage, &columns->stride, columns->storage + 1, &columns->stride,
          &cosine, &sine);
    double seconds = dclock() - start;
    double work;
    gdhigh(&seconds, 1, &work);
    return (columns->layout->banded ? seconds / 2 : seconds) / sizeof(jacobi_rotation);
}

void jacobi_stage_prepare(jacobi_stage *self)
{
    const jacobi_track *track = &self->columns->track;
    int nodes = (int)numnodes();
    for (int rank = 0; rank < nodes; rank++) {
        int node = self->columns->ring[rank];
        int pairs = jacobi_track_first_pair(track, rank + 1) - jacobi_track_first_pair(track, rank);
        self->ranks[node] = rank;
        self->bytes[node] = pairs * (long)sizeof(jacobi_rotation);
    }
    gossip_set_work(self->rotation_gossip, measure_work(self->columns));
    gossip_set_lengths(self->rotation_gossip, self->bytes);
    if (self->options->performed_after != JACOBI_NEVER) {
        for (int node = 0; node < nodes; node++) {
            self->bytes[node] = sizeof *self->counts;
        }
        gossip_set_lengths(self->count_gossip, self->bytes);
    }
}

static bool is_idle(const jacobi_columns *columns, int pair)
{
    return jacobi_track_is_idle(&columns->track, columns->first_pair + pair);
}

static void plan_pair(jacobi_stage *self, int pair)
{
    const jacobi_columns *columns = self->columns;
    jacobi_rotation *rotation = &self->rotations[pair];
    *rotation = (jacobi_rotation){.p = jacobi_columns_index(columns, 2 * pair),
                                  .q = jacobi_columns_index(columns, 2 * pair + 1)};
    self->columns_rotated[pair] = is_idle(columns, pair);
    if (!self->columns_rotated[pair]) {
        self->pivots[pair] = columns->layout->pivot(columns, pair, rotation);
        jacobi_plan(rotation, &self->pivots[pair], self->options->threshold);
    }
}

static void rotate_columns(jacobi_stage *self, int pair)
{
    if (!self->columns_rotated[pair]) {
        self->columns->layout->rotate_columns(self->columns, pair, &self->rotations[pair]);
        self->columns_rotated[pair] = true;
    }
}

/* While a column is on its way, the other pairs have all that their own columns need. */
static void plan(jacobi_stage *self)
{
    jacobi_columns *columns = self->columns;
    if (columns->pair_count == 0) {
        return;
    }
    int awaiting = jacobi_columns_awaiting_pair(columns);
    for (int pair = 0; pair < columns->pair_count; pair++) {
        if (pair != awaiting) {
            plan_pair(self, pair);
            if (columns->shuffling) {
                rotate_columns(self, pair);
            }
        }
    }
    jacobi_columns_finish_shuffle(columns);
    plan_pair(self, awaiting);
    self->all_columns_rotated = false;
}

static const jacobi_rotation *piece_of(const jacobi_stage *self, long node)
{
    return self->gossiped +
           (size_t)gossip_offset(self->rotation_gossip, node) / sizeof *self->gossiped;
}

/* The gossip's callback. */
static void update(void *context, long first_node, long node_count)
{
    jacobi_stage *self = context;
    jacobi_columns *columns = self->columns;
    for (int pair = 0; !self->all_columns_rotated && pair < columns->pair_count; pair++) {
        rotate_columns(self, pair);
    }
    self->all_columns_rotated = true;
    const jacobi_rotation *piece = piece_of(self, first_node);
    for (long node = first_node; node < first_node + node_count; node++) {
        const jacobi_rotation *end = piece_of(self, node + 1);
        columns->layout->rotate_rows(columns, self->ranks[node], piece, (int)(end - piece));
        piece = end;
    }
}

/* The paper's pre-treatment: a first gossip tells every node the lengths of the second. */
static void announce(jacobi_stage *self, int performed)
{
    self->counts[mynode()] = performed;
    gossip_run(self->count_gossip, self->counts, NULL, NULL);
    for (long node = numnodes() - 1; node >= 0; node--) {
        self->bytes[node] = self->counts[node] * (long)sizeof(jacobi_rotation);
    }
    gossip_set_lengths(self->rotation_gossip, self->bytes);
}

static void gossip_and_update(jacobi_stage *self)
{
    size_t offset = (size_t)gossip_offset(self->rotation_gossip, mynode());
    jacobi_rotation *next = self->gossiped + offset / sizeof *next;
    for (int pair = 0; pair < self->columns->pair_count; pair++) {
        if (!self->performed_only || jacobi_is_performed(&self->rotations[pair])) {
            *next++ = self->rotations[pair];
        }
    }
    gossip_work work = self->columns->pair_count > 0 ? update : NULL;
    if (gossip_offset(self->rotation_gossip, numnodes()) > 0) {
        gossip_run(self->rotation_gossip, self->gossiped, work, self);
    } else if (work != NULL) {
        update(self, 0, numnodes());
    }
}

int jacobi_stage_run(jacobi_stage *self)
{
    jacobi_columns *columns = self->columns;
    plan(self);
    if (columns->forced) {
        jacobi_columns_expect_shuffle(columns);
    }
    int performed = 0;
    for (int pair = 0; pair < columns->pair_count; pair++) {
        performed += jacobi_is_performed(&self->rotations[pair]);
    }
    if (self->performed_only) {
        announce(self, performed);
    }
    gossip_and_update(self);
    for (int pair = 0; pair < columns->pair_count; pair++) {
        if (!is_idle(columns, pair)) {
            columns->layout->settle(columns, pair, &self->rotations[pair], &self->pivots[pair]);
        }
    }
    jacobi_columns_start_shuffle(columns);
    if (!self->options->overlap_shuffle) {
        jacobi_columns_finish_shuffle(columns);
    }
    return performed;
}
