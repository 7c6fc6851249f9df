#include "apps/diurnal/gmres.h"

#include <math.h>
#include <string.h>

#include "kernels/program/blas.h"

enum {
    MOST = GMRES_MOST_VECTORS
};

static const int ONE = 1;

/* The least-squares problem, which Givens rotations keep triangular. */
typedef struct {
    double columns[MOST][MOST + 1];
    double cosines[MOST];
    double sines[MOST];
    double right[MOST + 1];
} projection;

static double normalise(int n, double *vector)
{
    double norm = sqrt(ddot_(&n, vector, &ONE, vector, &ONE));
    if (norm > 0) {
        dscal_(&n, &(double){1 / norm}, vector, &ONE);
    }
    return norm;
}

/* Arnoldi's step, by modified Gram-Schmidt. */
static void extend_basis(const gmres_system *system, int k, double *column)
{
    int n = system->order;
    double *next = system->basis + (k + 1) * n;
    system->apply(system->context, next - n, next);
    for (int i = 0; i <= k; i++) {
        const double *earlier = system->basis + i * n;
        column[i] = ddot_(&n, earlier, &ONE, next, &ONE);
        daxpy_(&n, &(double){-column[i]}, earlier, &ONE, next, &ONE);
    }
    column[k + 1] = normalise(n, next);
}

static void rotate(const projection *self, int i, double *values)
{
    double upper = self->cosines[i] * values[i] + self->sines[i] * values[i + 1];
    values[i + 1] = self->cosines[i] * values[i + 1] - self->sines[i] * values[i];
    values[i] = upper;
}

static void triangulate(projection *self, int k)
{
    double *column = self->columns[k];
    for (int i = 0; i < k; i++) {
        rotate(self, i, column);
    }
    double length = hypot(column[k], column[k + 1]);
    self->cosines[k] = column[k] / length;
    self->sines[k] = column[k + 1] / length;
    rotate(self, k, column);
    self->right[k + 1] = 0;
    rotate(self, k, self->right);
}

void gmres_solve(const gmres_system *system, double *vector, double reduction, double enough)
{
    int n = system->order;
    projection small;
    memcpy(system->basis, vector, (size_t)n * sizeof *vector);
    small.right[0] = normalise(n, system->basis);
    double target = fmax(reduction * small.right[0], enough);
    int size = 0;
    for (; size < MOST && fabs(small.right[size]) > target; size++) {
        extend_basis(system, size, small.columns[size]);
        triangulate(&small, size);
    }
    memset(vector, 0, (size_t)n * sizeof *vector);
    for (int k = size - 1; k >= 0; k--) {
        double weight = small.right[k] / small.columns[k][k];
        for (int i = 0; i < k; i++) {
            small.right[i] -= weight * small.columns[k][i];
        }
        daxpy_(&n, &weight, system->basis + k * n, &ONE, vector, &ONE);
    }
}
