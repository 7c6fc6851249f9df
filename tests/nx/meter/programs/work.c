/* Prints the virtual microseconds that pieces of computing take. */
#include <ctype.h>
#include <cube.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    N = 512,
    REPEATS = 100
};

static double x[N], y[N], grid[N][8];
static char text[N] = "The 8 quick brown foxes";
static long result;

void daxpy_(const int *n, const double *a, const double *from, const int *from_step, double *to,
            const int *to_step);

static void compiled_daxpy(void)
{
    for (int i = 0; i < N; i++) {
        y[i] += 1.5 * x[i];
    }
}

static void library_daxpy(void)
{
    daxpy_(&(int){N}, &(double){1.5}, x, &(int){1}, y, &(int){1});
}

static void empty_loop(void)
{
    for (int i = 0; i < N; i++) {
    }
}

static void branches(void)
{
    for (int i = 1; i < N; i++) {
        int n = i;
        while (n != 1 && n < 100000) {
            n = n % 2 ? 3 * n + 1 : n / 2;
        }
        result += (i > 5 && i < 90) || n == 1;
    }
}

static void letters(void)
{
    for (int i = 0; i < N; i++) {
        result += text[i] >= 'a' && text[i] <= 'z';
    }
}

static long fibonacci(long n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static void recursion(void)
{
    result += fibonacci(12);
}

static void mathematics(void)
{
    const double scale = 2.0;
    for (int i = 0; i < N; i++) {
        grid[i][i % 8] = scale * sqrt(x[i]) + sin(y[i]) / cos(y[i]) + fabs(x[i]);
    }
}

static void strings(void)
{
    for (size_t i = 0; i < strlen(text); i++) {
        result += toupper(text[i]) + isdigit(text[i]);
    }
    snprintf(text + 30, 20, "%ld", result % 7);
    result += atoi(text + 30);
}

static void copying(void)
{
    memcpy(x, y, sizeof x - (size_t)mynode());
}

static void measure(const char *name, void (*work)(void))
{
    double start = dclock();
    for (int i = 0; i < REPEATS; i++) {
        work();
    }
    printf("%s %.3f\n", name, 1e6 * (dclock() - start) / REPEATS);
}

int main(void)
{
    measure("compiled_daxpy", compiled_daxpy);
    measure("library_daxpy", library_daxpy);
    measure("empty_loop", empty_loop);
    measure("branches", branches);
    measure("letters", letters);
    measure("recursion", recursion);
    measure("mathematics", mathematics);
    measure("strings", strings);
    measure("copying", copying);
    return 0;
}
