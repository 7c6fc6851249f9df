/* The arithmetic that the sequential and the parallel solver share. */
#ifndef JACOBI_ROTATION_H
#define JACOBI_ROTATION_H

#include <stdbool.h>
#include <stdint.h>

/* What is gossiped for each pair: four words, as in the paper. The cosine and sine are drot's. */
typedef struct {
    double cosine; /* 0 if the rotation is skipped; otherwise at least 0.7 */
    double sine;
    int64_t p;
    int64_t q;
} jacobi_rotation;

/* Where rows and columns p and q cross. Rounding lets `pq` and `qp` drift apart. */
typedef struct {
    double pp;
    double qq;
    double pq;
    double qp;
} jacobi_pivot;

static inline bool jacobi_is_performed(const jacobi_rotation *rotation)
{
    return rotation->cosine != 0;
}

/* What a diagonal element contributes to the threshold of its row and its column. */
double jacobi_weight(double diagonal);

/* Whether an element off the diagonal is worth a rotation. */
bool jacobi_exceeds(double element, double threshold, double row_weight, double column_weight);

/* Sets the cosine and sine that annihilate the pivot's off-diagonal elements, and leaves in
 * `pivot` what it will become. Below the threshold, marks the rotation as skipped. */
void jacobi_plan(jacobi_rotation *rotation, jacobi_pivot *pivot, double threshold);

/* Stores a pivot in the whole columns p and q. It is more exact than what rotating leaves there. */
void jacobi_store_pivot(const jacobi_pivot *pivot, const jacobi_rotation *rotation,
                        double *column_p, double *column_q);

/* The power of two, nearly always 1, that takes a matrix with this largest magnitude clear of
 * overflow and underflow. */
double jacobi_scale(double largest);

#endif
