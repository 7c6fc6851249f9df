#include "apps/coupled/equations.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/random.h"
#include "kernels/program/blas.h"
#include "kernels/program/program.h"

static const int ONE = 1;

/* A's diagonal is 1. These bound the rest of a row of A, and a row of all the B's together, so each
 * step shrinks the error by at least 0.8 / (1 - 0.1). */
static const double OWN_WEIGHT = 0.1;
static const double COUPLING_WEIGHT = 0.8;

static double *allocate(int count)
{
    return program_allocate((size_t)count, sizeof(double));
}

/* Each node has two streams, so that any other can draw its solution. */
static hc_random stream(long seed, int node, int which)
{
    return (hc_random){(uint64_t)seed << 32 | (uint64_t)(2 * node + which)};
}

static void draw(hc_random *random, double *values, int count, double least, double most)
{
    for (int i = 0; i < count; i++) {
        values[i] = least + (most - least) * hc_random_real(random);
    }
}

static void draw_solution(double *values, int size, long seed, int node)
{
    hc_random random = stream(seed, node, 0);
    draw(&random, values, size, 1, 2);
}

static void add_product(int rows, int columns, double sign, const double *matrix,
                        const double *vector, double *sum)
{
    dgemv_("N", &rows, &columns, &sign, matrix, &rows, vector, &ONE, &(double){1}, sum, &ONE, 1);
}

void equations_set_up(equations *self, int node, const graph_list *predecessors, int size,
                      long seed)
{
    int inputs = size * predecessors->count;
    *self = (equations){.size = size,
                        .inputs = inputs,
                        .x = allocate(size),
                        .heard = allocate(inputs),
                        .solution = allocate(size),
                        .constants = allocate(size),
                        .couplings = allocate(size * inputs),
                        .factors = allocate(size * size),
                        .pivots = program_allocate((size_t)size, sizeof(int)),
                        .next = allocate(size)};
    hc_random random = stream(seed, node, 1);
    draw(&random, self->factors, size * size, -OWN_WEIGHT / size, OWN_WEIGHT / size);
    draw(&random, self->couplings, size * inputs, 0, COUPLING_WEIGHT / fmax(inputs, 1));
    for (int i = 0; i < size; i++) {
        self->factors[i + i * size] = 1;
    }
    draw_solution(self->solution, size, seed, node);
    for (int i = 0; i < predecessors->count; i++) {
        draw_solution(self->heard + i * size, size, seed, predecessors->nodes[i]);
    }
    add_product(size, size, 1, self->factors, self->solution, self->constants);
    add_product(size, inputs, -1, self->couplings, self->heard, self->constants);
    memset(self->heard, 0, (size_t)inputs * sizeof *self->heard);
    int info = 0;
    dgetrf_(&size, &size, self->factors, &size, self->pivots, &info);
}

void equations_free(equations *self)
{
    free(self->x);
    free(self->heard);
    free(self->solution);
    free(self->constants);
    free(self->couplings);
    free(self->factors);
    free(self->pivots);
    free(self->next);
}

static double distance(const double *a, const double *b, int size)
{
    double largest = 0;
    for (int i = 0; i < size; i++) {
        largest = fmax(largest, fabs(a[i] - b[i]));
    }
    return largest;
}

double equations_solve(equations *self)
{
    int size = self->size;
    int info = 0;
    memcpy(self->next, self->constants, (size_t)size * sizeof *self->next);
    add_product(size, self->inputs, 1, self->couplings, self->heard, self->next);
    dgetrs_("N", &size, &ONE, self->factors, &size, self->pivots, self->next, &size, &info, 1);
    double change = distance(self->next, self->x, size);
    memcpy(self->x, self->next, (size_t)size * sizeof *self->x);
    return change;
}

/* fmax passes over a NaN. Back substitution carries one from anywhere to the first unknown. */
double equations_error(const equations *self)
{
    return isnan(self->x[0]) ? NAN : distance(self->x, self->solution, self->size);
}
