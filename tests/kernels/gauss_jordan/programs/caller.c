/* caller BLOCK: prints the inverse of the second-difference matrix of order 3, times 4. */
#include <cube.h>
#include <gauss_jordan.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const adaptive_options options = ADAPTIVE_DEFAULTS;
    if (mynode() != 0) {
        return !adaptive_work(gauss_jordan_step, &options);
    }
    double matrix[] = {2, -1, 0, -1, 2, -1, 0, -1, 2};
    gauss_jordan_report report;
    gauss_jordan_invert(matrix, 3, atoi(argv[argc - 1]), &options, &report);
    adaptive_dismiss();
    if (report.run.outcome != ADAPTIVE_FINISHED) {
        puts(report.run.error);
        return 0;
    }
    for (int row = 0; row < 3; row++) {
        printf("%g %g %g\n", 4 * matrix[row], 4 * matrix[row + 3], 4 * matrix[row + 6]);
    }
    return report.verdict != GAUSS_JORDAN_INVERTED;
}
