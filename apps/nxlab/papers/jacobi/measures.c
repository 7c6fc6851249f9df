/* The quantities that the paper's claims and figures speak of. */
#include <math.h>

#include "apps/nxlab/papers/jacobi/study.h"

double lab_jacobi_speed_up(const jacobi_point *point, int version)
{
    return point->sequential->seconds / point->versions[version]->seconds;
}

double lab_jacobi_efficiency(const jacobi_point *point, int version)
{
    return lab_jacobi_speed_up(point, version) / point->nodes;
}

double lab_jacobi_saved_percent(const jacobi_run *base, const jacobi_run *better)
{
    return 100 * (1 - better->seconds / base->seconds);
}

double lab_jacobi_gain(const jacobi_point *point, int version)
{
    return lab_jacobi_saved_percent(point->versions[NO_OVERLAP], point->versions[version]);
}

double lab_jacobi_communication_gain(const jacobi_point *point, int version)
{
    const jacobi_run *base = point->versions[NO_OVERLAP];
    return 100 * (base->seconds - point->versions[version]->seconds) / base->communication_seconds;
}

const jacobi_point *lab_jacobi_last(const jacobi_curve *curve)
{
    return &curve->points[curve->count - 1];
}

int lab_jacobi_expected_sweeps(int order)
{
    return (int)lround(log2(order)) - 2;
}

double lab_jacobi_sweeps_before_paying(const jacobi_point *point)
{
    const jacobi_run *all = point->versions[OVERLAP];
    const jacobi_run *performed = point->performed_only;
    int sweeps = all->sweeps;
    while (sweeps > 0 && sweeps <= performed->sweeps &&
           performed->sweep_seconds[sweeps - 1] < all->sweep_seconds[sweeps - 1]) {
        sweeps--;
    }
    return sweeps < performed->sweeps ? (double)sweeps : INFINITY;
}
