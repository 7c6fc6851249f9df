/* Prints every bit of some sums that threads would take in another order. */
#include <cube.h>
#include <omp.h>
#include <stdio.h>

#define N 200000
double x[N], ddot_();

int main(void)
{
    int n = N, one = 1, team = 0, hidden = 1;
    double sum = 0, work, start = dclock();
#pragma omp parallel for reduction(+ : sum) schedule(runtime)
    for (int i = 0; i < N; i++) {
        x[i] = 1.0 / (i + 1);
        sum += x[i];
    }
    printf("seconds %.4f\n", dclock() - start);
#pragma omp parallel num_threads(3) private(hidden)
    {
        hidden = 2;
#pragma omp critical
        gdsum(&sum, 1, &work);
#pragma omp task
        team += hidden / 2;
    }
    printf("sums %a %a\n", sum, ddot_(&n, x, &one, x, &one));
#ifdef _OPENMP
    printf("openmp %d %d %d %d %.3f\n", team, hidden, omp_get_max_threads(), omp_get_num_procs(),
           dclock() - omp_get_wtime() + 1);
#endif
    return 0;
}
