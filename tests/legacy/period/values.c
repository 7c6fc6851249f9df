/* BLAS by value, with no prototypes unless -DPROTOTYPES. */
#include <stdio.h>

#ifdef PROTOTYPES
void saxpy(int, float, float *, int, float *, int);
float sdot(int, float *, int, float *, int);
#else
double sdot();
#endif
double ddot(), dnrm2(), dasum(), ddot_();
double x[1000] = {3, -4}, y[1000] = {1, 2}, z[2];
float s[2] = {1, 2}, t[2] = {10, 20};

main()
{
    int n = 1000, one = 1;
    double start, by_value;

    printf("%g %g %g %d\n", ddot(2, x, 1, y, 1), dnrm2(2, x, 1), dasum(2, x, 1), idamax(2, x, 1));
    daxpy(2, 2.0, x, 1, y, 1);
    dscal(2L, 3, y, 1);
    dcopy(2, y, 1, z, -1);
    printf("%g %g\n", z[0], z[1]);
    dswap(1, x, 1, z, 1);
    drot(1, x, 1, z, 1, 0.0, 1.0);
    printf("%g %g\n", x[0], z[0]);
    dfill(2, 0.5, z, 1);
    dsvtvp(2, 4.0, z, 1, y, 1, z, 1);
    dvsub(2, z, 1, x, 1, z, 1);
    printf("%g %g\n", z[0], z[1]);
    saxpy(2, 0.5f, s, 1, t, 1);
    printf("%g\n", sdot(2, s, 1, t, 1));

    start = dclock();
    ddot(n, x, 1, y, 1);
    by_value = dclock() - start;
    start = dclock();
    ddot_(&n, x, &one, y, &one);
    fprintf(stderr, "%g %g\n", by_value, dclock() - start);
}
