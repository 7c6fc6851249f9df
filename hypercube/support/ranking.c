#include "hypercube/support/ranking.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

void hc_ranking_free(hc_ranking *self)
{
    free(self->heap);
}

static size_t move(hc_ranking *self, size_t from, size_t to)
{
    self->heap[to] = self->heap[from];
    self->heap[to]->place = to;
    return from;
}

/* Moves the hole up or down to where `rank` belongs. */
static void fill(hc_ranking *self, size_t hole, hc_rank *rank)
{
    hc_rank **heap = self->heap;
    while (hole > 1 && rank->key < heap[hole / 2]->key) {
        hole = move(self, hole / 2, hole);
    }
    for (size_t child; (child = 2 * hole) <= self->count;) {
        child += child < self->count && heap[child + 1]->key < heap[child]->key;
        if (rank->key <= heap[child]->key) {
            break;
        }
        hole = move(self, child, hole);
    }
    heap[hole] = rank;
    rank->place = hole;
}

void hc_ranking_set(hc_ranking *self, hc_rank *rank, int64_t key)
{
    if (self->count + 1 >= self->capacity) {
        self->capacity = 2 * self->capacity + 64;
        self->heap = hc_reallocate(self->heap, self->capacity, sizeof(hc_rank *));
    }
    rank->key = key;
    fill(self, rank->place ? rank->place : ++self->count, rank);
}

void hc_ranking_remove(hc_ranking *self, hc_rank *rank)
{
    hc_rank *last = self->heap[self->count--];
    if (last != rank) {
        fill(self, rank->place, last);
    }
    rank->place = 0;
}
