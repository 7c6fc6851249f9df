/* The layout that uses symmetry: half the arithmetic, and columns half as long.
 *
 * Rows are numbered by position, as columns are, and the numbers wrap round. Seen in blocks of
 * 2 by 2, each pair keeps its pivot and the `reach` blocks below it, where `reach` is half the
 * number of pairs. So of any block and its mirror image at least one is kept, and all pairs have
 * the same work, which a triangle would not give them.
 *
 * Element d of a column lies d rows below the diagonal. A pair's first column has 2 * reach + 2
 * elements and its second has one fewer. In the next stage they have changed roles, so each first
 * column lacks its last element, the edge. The mirror image of that is half-way round the ring.
 *
 * Partners really change places here, in rows and columns. Turning them by a further right angle
 * does that for nothing; it also negates one of them, which changes no eigenvalue. */
#include <assert.h>
#include <cube.h>
#include <string.h>

#include "kernels/jacobi/blas.h"
#include "kernels/jacobi/columns.h"

/* Runs of pairs differ in length by at most one, so a run overlaps at most two others. */
enum {
    MAX_EDGE_TRANSFERS = 4
};

static int reach(const jacobi_track *track)
{
    return track->pairs / 2;
}

static int height(const jacobi_track *track)
{
    return 2 * reach(track) + 1;
}

static int index_at(const jacobi_track *track, int position)
{
    (void)track;
    return position;
}

static jacobi_pivot read_pivot(const jacobi_columns *self, int pair,
                               const jacobi_rotation *rotation)
{
    (void)rotation;
    const double *p = self->column[2 * pair];
    return (jacobi_pivot){.pp = p[0], .qq = self->column[2 * pair + 1][0], .pq = p[1], .qp = p[1]};
}

static void turn(int length, double *x, double *y, int step, const jacobi_rotation *rotation)
{
    if (length == 0) {
        return;
    }
    if (jacobi_is_performed(rotation)) {
        double cosine = -rotation->sine;
        drot_(&length, x, &step, y, &step, &cosine, &rotation->cosine);
    } else {
        dswap_(&length, x, &step, y, &step);
    }
}

static void rotate_columns(jacobi_columns *self, int pair, const jacobi_rotation *rotation)
{
    double *p = self->column[2 * pair];
    double *q = self->column[2 * pair + 1];
    turn(self->height - 1, p + 2, q + 1, 1, rotation);
    turn(self->vector_length, p - self->vector_length, q - self->vector_length, 1, rotation);
}

/* Turns the rows of the pair that is `ahead` pairs past this node's first, in the local pairs
 * that reach it. A node that owns over half the ring meets some pairs twice. */
static void turn_rows(jacobi_columns *self, int ahead, const jacobi_rotation *rotation)
{
    int blocks = self->height / 2;
    for (; ahead < self->pair_count + blocks; ahead += self->track.pairs) {
        int first = ahead > blocks ? ahead - blocks : 0;
        int end = ahead < self->pair_count ? ahead : self->pair_count;
        double *row = self->column[2 * first] + 2 * (ahead - first);
        turn(2 * (end - first), row, row + 1, self->stride - 1, rotation);
    }
}

static void rotate_rows(jacobi_columns *self, int rank, const jacobi_rotation *rotations, int count)
{
    static const jacobi_rotation skipped = {0};
    int first = jacobi_track_first_pair(&self->track, rank);
    int end = jacobi_track_first_pair(&self->track, rank + 1);
    int ahead = first - self->first_pair + (first < self->first_pair ? self->track.pairs : 0);
    if (ahead >= self->pair_count + reach(&self->track)) {
        return;
    }
    end -= jacobi_track_is_idle(&self->track, end - 1);
    int next = 0;
    for (int pair = first; pair < end; pair++) {
        bool given = next < count && rotations[next].p >> 1 == pair;
        turn_rows(self, ahead++, given ? &rotations[next++] : &skipped);
    }
}

static void settle(jacobi_columns *self, int pair, const jacobi_rotation *rotation,
                   const jacobi_pivot *pivot)
{
    (void)rotation;
    self->column[2 * pair][0] = pivot->qq;
    self->column[2 * pair][1] = pivot->pq;
    self->column[2 * pair + 1][0] = pivot->pp;
}

/* Local pairs whose counterparts, some way round the ring, all have one owner. */
typedef struct {
    int count;
    int counterpart; /* of the first */
    int rank;
} edge_run;

static edge_run find_run(const jacobi_columns *self, int pair, int distance)
{
    int counterpart = (self->first_pair + pair + distance) % self->track.pairs;
    int rank = jacobi_track_owner(&self->track, counterpart);
    int theirs = jacobi_track_first_pair(&self->track, rank + 1) - counterpart;
    int ours = self->pair_count - pair;
    return (edge_run){theirs < ours ? theirs : ours, counterpart, rank};
}

/* Sends each first column's mirror image of an edge to the pair that needs it in the next stage.
 * `edges` holds those that come in, and after them those that go out. */
static void exchange_edges(jacobi_columns *self)
{
    int parity = self->track.stage & 1;
    int mirror = self->track.positions - self->height;
    int distance = mirror / 2 + parity;
    double *incoming = self->edges;
    double *outgoing = self->edges + self->pair_count;
    for (int pair = 0; pair < self->pair_count; pair++) {
        outgoing[pair] = self->column[2 * pair][mirror];
    }

    long transfers[MAX_EDGE_TRANSFERS];
    int count = 0;
    edge_run run;
    for (int pair = 0; pair < self->pair_count; pair += run.count) {
        run = find_run(self, pair, self->track.pairs - distance);
        size_t bytes = (size_t)run.count * sizeof(double);
        if (run.rank == self->rank) {
            memcpy(incoming + pair, outgoing + run.counterpart - self->first_pair, bytes);
        } else {
            long type = JACOBI_TYPE_EDGES + 2 * run.counterpart + parity;
            transfers[count++] = irecv(type, incoming + pair, (long)bytes);
        }
    }
    for (int pair = 0; pair < self->pair_count; pair += run.count) {
        run = find_run(self, pair, distance);
        if (run.rank != self->rank) {
            assert(count < MAX_EDGE_TRANSFERS);
            long type = JACOBI_TYPE_EDGES + 2 * (self->first_pair + pair) + parity;
            transfers[count++] = isend(type, outgoing + pair, run.count * (long)sizeof(double),
                                       self->ring[run.rank], 0);
        }
    }
    for (int i = 0; i < count; i++) {
        msgwait(transfers[i]);
    }
}

static void attach_edges(jacobi_columns *self)
{
    for (int pair = 0; pair < self->pair_count; pair++) {
        self->column[2 * pair][self->height] = self->edges[pair];
    }
}

const jacobi_layout jacobi_band_layout = {.height = height,
                                          .index_at = index_at,
                                          .banded = true,
                                          .pivot = read_pivot,
                                          .rotate_columns = rotate_columns,
                                          .rotate_rows = rotate_rows,
                                          .settle = settle,
                                          .before_shuffle = exchange_edges,
                                          .after_shift = attach_edges};
