#include "kernels/jacobi/rotation.h"

#include <float.h>
#include <math.h>

double jacobi_weight(double diagonal)
{
    return sqrt(fabs(diagonal));
}

/* Measuring an element against its own two diagonal elements, and not against the whole matrix,
 * keeps the small eigenvalues of a badly scaled one. Subnormal numbers round too coarsely to be
 * sure of shrinking, so they count as zero. */
bool jacobi_exceeds(double element, double threshold, double row_weight, double column_weight)
{
    return fabs(element) > threshold * (row_weight * column_weight) + DBL_MIN;
}

void jacobi_plan(jacobi_rotation *rotation, jacobi_pivot *pivot, double threshold)
{
    double larger = fabs(pivot->pq) > fabs(pivot->qp) ? pivot->pq : pivot->qp;
    if (!jacobi_exceeds(larger, threshold, jacobi_weight(pivot->pp), jacobi_weight(pivot->qq))) {
        rotation->cosine = 0;
        rotation->sine = 0;
        return;
    }
    double element = 0.5 * (pivot->pq + pivot->qp);
    double half_gap = 0.5 * (pivot->pp - pivot->qq);
    /* The smaller of the two angles that would do, without which the method need not converge. */
    double tangent =
        element == 0 ? 0 : element / (half_gap + copysign(hypot(half_gap, element), half_gap));
    rotation->cosine = 1 / sqrt(1 + tangent * tangent);
    rotation->sine = tangent * rotation->cosine;
    *pivot =
        (jacobi_pivot){.pp = pivot->pp + tangent * element, .qq = pivot->qq - tangent * element};
}

void jacobi_store_pivot(const jacobi_pivot *pivot, const jacobi_rotation *rotation,
                        double *column_p, double *column_q)
{
    column_p[rotation->p] = pivot->pp;
    column_p[rotation->q] = pivot->qp;
    column_q[rotation->p] = pivot->pq;
    column_q[rotation->q] = pivot->qq;
}

double jacobi_scale(double largest)
{
    if (largest > 0x1p1000) {
        return 0x1p-24;
    }
    return largest < 0x1p-400 ? 0x1p600 : 1;
}
