/* One node sums a square array along its rows, and then down its columns. */
#include <cube.h>
#include <stdio.h>

enum {
    N = 512
};

static double array[N][N];

int main(void)
{
    array[1][2] = 1;
    double sum = 0;
    double start = dclock();
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            sum += array[i][j];
        }
    }
    double middle = dclock();
    for (int j = 0; j < N; j++) {
        for (int i = 0; i < N; i++) {
            sum += array[i][j];
        }
    }
    double end = dclock();
    printf("rows %.0f ms, columns %.0f ms\n", (middle - start) * 1e3, (end - middle) * 1e3);
    return sum != 2;
}
