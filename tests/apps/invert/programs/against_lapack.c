/* against_lapack INVERSE MATRIX_OR_ORDER: prints the largest difference between the inverse and
 * LAPACK's, over the largest element of LAPACK's; and the Frobenius norm of XA - I. */
#include <math.h>
#include <matrix.h>
#include <stdlib.h>

void dgetrf_(const int *m, const int *n, double *a, const int *lda, int *pivots, int *info);
void dgetri_(const int *n, double *a, const int *lda, const int *pivots, double *work,
             const int *lwork, int *info);

enum {
    MOST_ORDER = 256
};

static double residual(int n, const double *x, const double *a)
{
    double squares = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double element = -(i == j);
            for (int k = 0; k < n; k++) {
                element += x[i + k * n] * a[k + j * n];
            }
            squares += element * element;
        }
    }
    return sqrt(squares);
}

int main(int argc, char **argv)
{
    matrix_dense ours;
    matrix_dense matrix;
    matrix_error error;
    if (argc != 3 || !matrix_load(&ours, argv[1], MATRIX_GENERAL, &error) ||
        !(atoi(argv[2]) > 0 ? matrix_random(&matrix, atoi(argv[2]), MATRIX_GENERAL, 1)
                            : matrix_load(&matrix, argv[2], MATRIX_GENERAL, &error)) ||
        ours.order != matrix.order || matrix.order > MOST_ORDER) {
        return 1;
    }
    int n = matrix.order;
    double norm = residual(n, ours.values, matrix.values);

    int pivots[MOST_ORDER];
    double work[MOST_ORDER];
    int info;
    dgetrf_(&n, &n, matrix.values, &n, pivots, &info);
    dgetri_(&n, matrix.values, &n, pivots, work, &n, &info);
    double largest = 0;
    double difference = 0;
    for (int i = 0; i < n * n; i++) {
        largest = fmax(largest, fabs(matrix.values[i]));
        difference = fmax(difference, fabs(matrix.values[i] - ours.values[i]));
    }
    printf("%g %g\n", difference / largest, norm);
    return info != 0;
}
