/* One node's linear system: A x = b + the sum of B x over its predecessors' x.
 *
 * The matrices are drawn from a seed, with A so dominant that the iteration converges. b is chosen
 * to give a known solution. Nothing here sends a message. */
#ifndef COUPLED_EQUATIONS_H
#define COUPLED_EQUATIONS_H

#include "apps/coupled/graph.h"

typedef struct {
    int size;
    int inputs;
    double *x;     /* `size` unknowns, zero at first */
    double *heard; /* the caller puts each predecessor's x here, in the order of the list */

    double *solution;
    double *constants;
    double *couplings;
    double *factors;
    int *pivots;
    double *next;
} equations;

void equations_set_up(equations *self, int node, const graph_list *predecessors, int size,
                      long seed);
void equations_free(equations *self);

/* Solves for x with what has been heard, and returns the largest change in it. */
double equations_solve(equations *self);

/* The largest distance from the known solution, whose elements lie between 1 and 2. */
double equations_error(const equations *self);

#endif
