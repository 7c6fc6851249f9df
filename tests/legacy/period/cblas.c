/* A product by the C interface, whose two reals must survive the charging, and by Fortran's. */
#include <stdio.h>

void cblas_dsymv(int, int, int, double, double *, int, double *, int, double, double *, int);
double a[100 * 100] = {3}, x[100] = {5}, y[100] = {7}, two = 2, half = 0.5;

main()
{
    int n = 100, one = 1;
    double start = dclock(), middle;

    cblas_dsymv(102, 121, n, two, a, n, x, 1, half, y, 1);
    middle = dclock();
    dsymv_("U", &n, &two, a, &n, x, &one, &half, y, &one, 1);
    printf("%.2f %g\n", (dclock() - middle) / (middle - start), y[0]);
}
