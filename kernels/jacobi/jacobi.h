/* Eigenvalues and eigenvectors of a real symmetric matrix, by the threshold Jacobi method of
 * Pourzandi and Tourancheau (1994). Link with -ljacobi -lgossip; docs/jacobi.md has the method.
 *
 * Matrices are stored column after column. Message types from 910,000,000 to 910,999,999 are used,
 * and their force types. */
#ifndef JACOBI_H
#define JACOBI_H

#include <stdbool.h>

#define JACOBI_NEVER (-1)

typedef struct {
    /* A rotation is skipped if |a(p,q)| <= threshold * sqrt |a(p,p) a(q,q)|, and the method has
     * converged when all would be. */
    double threshold;
    int max_sweeps;
    bool vectors;

    /* If not null, called after each sweep, and may differ between nodes. Sweeps count from 1. */
    void (*on_sweep)(int sweep, long rotations, double seconds, void *context);
    void *context;

    /* The rest is for the parallel solver, and changes its results by rounding at most. */
    const char *gossip;   /* a strategy of gossip.h */
    bool overlap_shuffle; /* rotate columns while one is on its way */
    bool symmetric;       /* keep and update half of the matrix */
    int performed_after;  /* after this many sweeps, gossip only the rotations performed */
} jacobi_options;

/* The paper's first version: gcolx, and no switch. */
jacobi_options jacobi_defaults(void);

/* The caller frees both arrays. */
typedef struct {
    double *values;  /* ascending, on every node; one too large for a double is infinite */
    double *vectors; /* on node 0, if wanted: column k belongs to values[k] and has length 1 */
    bool converged;
    int sweeps;
    double seconds; /* of the sweeps, without distribution and collection */
} jacobi_result;

/* Every node calls, with the same order and options; only node 0's `matrix` is read. Returns false
 * on every node, with nothing to free, if any lacks memory or the strategy is not one for this
 * cube. */
bool jacobi_solve(int order, const double *matrix, const jacobi_options *options,
                  jacobi_result *result);

/* The paper's base for speed-ups: row-cyclic order, on the calling node alone, copying each
 * rotated column to its row. Returns false if there is no memory. */
bool jacobi_solve_sequential(int order, const double *matrix, const jacobi_options *options,
                             jacobi_result *result);

#endif
