/* Solves small and awkward matrices with every combination of switches, and holds each result
 * against LAPACK's dsyev and against the definition of an eigenvector. Usage: jacobi_cases STRATEGY
 */
#include <cube.h>
#include <jacobi.h>
#include <math.h>
#include <matrix.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ORDER = 21,
    WORK_LENGTH = 4 * MAX_ORDER,
    SEQUENTIAL = 8 /* the variants below it are sets of three switches */
};

typedef enum {
    RANDOM,
    ZERO,
    RANK_ONE,
    CYCLE,
    GRADED,
    HUGE_ELEMENTS,
    TINY_ELEMENTS,
    SHAPE_COUNT
} shape;

void dsyev_(const char *job, const char *triangle, const int *n, double *a, const int *stride,
            double *values, double *work, const int *work_length, int *info);

static double element(shape kind, int order, int i, int j, double random)
{
    switch (kind) {
    case ZERO:
        return 0;
    case RANK_ONE:
        return 1;
    case CYCLE:
        return abs(i - j) == 1 || abs(i - j) == order - 1;
    case GRADED:
        return random * pow(1e-6, i * 5 % order + j * 5 % order);
    case HUGE_ELEMENTS:
        return random * 2e307;
    case TINY_ELEMENTS:
        return random * 1e-307;
    default:
        return random;
    }
}

static double worse(double error, double other)
{
    return isnan(error) || error > fabs(other) ? error : fabs(other);
}

static double worst_error(const matrix_dense *matrix, const jacobi_result *result)
{
    int n = matrix->order;
    double copy[MAX_ORDER * MAX_ORDER];
    double values[MAX_ORDER];
    double work[WORK_LENGTH];
    int info;
    memcpy(copy, matrix->values, (size_t)(n * n) * sizeof(double));
    dsyev_("N", "L", &n, copy, &n, values, work, &(int){WORK_LENGTH}, &info);
    double largest = fmax(fmax(-values[0], values[n - 1]), 1e-307);

    double error = info;
    for (int k = 0; k < n; k++) {
        error = worse(error, (result->values[k] - values[k]) / largest);
        const double *vector = result->vectors + k * n;
        for (int i = 0; i < n; i++) {
            double residual = -result->values[k] * vector[i];
            double overlap = i == k ? -1 : 0;
            for (int j = 0; j < n; j++) {
                residual += matrix->values[i + j * n] * vector[j];
                overlap += result->vectors[j + i * n] * vector[j];
            }
            error = worse(worse(error, residual / largest), overlap);
        }
    }
    return error;
}

static bool is_solved(const matrix_dense *matrix, const char *strategy, int variant)
{
    jacobi_options options = jacobi_defaults();
    options.vectors = true;
    options.gossip = strategy;
    options.symmetric = (variant & 1) != 0;
    options.overlap_shuffle = (variant & 2) != 0;
    options.performed_after = (variant & 4) != 0 ? 1 : JACOBI_NEVER;
    if (variant == SEQUENTIAL && mynode() != 0) {
        return true;
    }
    jacobi_result result;
    const double *values = mynode() == 0 ? matrix->values : NULL;
    if (!(variant == SEQUENTIAL ? jacobi_solve_sequential(matrix->order, values, &options, &result)
                                : jacobi_solve(matrix->order, values, &options, &result))) {
        return false;
    }
    bool right = result.converged && (mynode() != 0 || worst_error(matrix, &result) < 1e-13);
    free(result.values);
    free(result.vectors);
    return right;
}

static int count_solved(shape kind, int order, const char *strategy)
{
    matrix_dense matrix;
    if (!matrix_random(&matrix, order, MATRIX_SYMMETRIC, (unsigned long)order)) {
        return 0;
    }
    for (int i = 0; i < order * order; i++) {
        matrix.values[i] = element(kind, order, i % order, i / order, matrix.values[i]);
    }
    int solved = 0;
    for (int variant = 0; variant <= SEQUENTIAL; variant++) {
        if (is_solved(&matrix, strategy, variant)) {
            solved++;
        } else {
            printf("wrong: shape %d, order %d, variant %d\n", kind, order, variant);
        }
    }
    free(matrix.values);
    return solved;
}

int main(int argc, char **argv)
{
    static const int orders[] = {1, 2, 3, 4, 5, 6, 8, 11, 14, MAX_ORDER};
    const char *strategy = argv[argc - 1];
    int solved = 0;
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        solved += count_solved(RANDOM, orders[i], strategy);
    }
    for (shape kind = ZERO; kind < SHAPE_COUNT; kind++) {
        solved += count_solved(kind, 11, strategy);
    }
    if (mynode() == 0) {
        printf("%d solved\n", solved);
    }
    return 0;
}
