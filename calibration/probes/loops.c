/* The rate of compiled loops on one node, in single and double precision. */
#include <cube.h>
#include <stdlib.h>

#include "calibration/probes/probe.h"
#include "kernels/program/program.h"

enum {
    LENGTH = 1000
};

/* The two ends of each edge of an irregular mesh. */
static int tails[LENGTH];
static int heads[LENGTH];

/* Each loop makes LENGTH steps over vectors with 2 elements to spare. `edges` is the inner loop
 * of a solver on an unstructured mesh: it gathers, forms a flux, and scatters. */
#define LOOPS(real)                                                                                \
    static void axpy_##real(const void *in, void *out)                                             \
    {                                                                                              \
        const real *x = in;                                                                        \
        real *y = out;                                                                             \
        real a = x[0];                                                                             \
        for (int i = 0; i < LENGTH; i++) {                                                         \
            y[i] += a * x[i];                                                                      \
        }                                                                                          \
    }                                                                                              \
    static void dot_##real(const void *in, void *out)                                              \
    {                                                                                              \
        const real *x = in;                                                                        \
        real *y = out;                                                                             \
        real sum = 0;                                                                              \
        for (int i = 0; i < LENGTH; i++) {                                                         \
            sum += x[i] * y[i];                                                                    \
        }                                                                                          \
        y[0] = sum;                                                                                \
    }                                                                                              \
    static void stencil_##real(const void *in, void *out)                                          \
    {                                                                                              \
        const real *x = in;                                                                        \
        real *y = out;                                                                             \
        for (int i = 1; i <= LENGTH; i++) {                                                        \
            y[i] = (real)0.3 * (x[i - 1] + x[i + 1]) + (real)0.4 * x[i];                           \
        }                                                                                          \
    }                                                                                              \
    static void edges_##real(const void *in, void *out)                                            \
    {                                                                                              \
        const real *x = in;                                                                        \
        real *y = out;                                                                             \
        for (int i = 0; i < LENGTH; i++) {                                                         \
            int tail = tails[i];                                                                   \
            int head = heads[i];                                                                   \
            real left = x[tail];                                                                   \
            real right = x[head];                                                                  \
            real flux = x[i] * (left + right) - (real)0.1 * (right - left);                        \
            y[tail] -= flux;                                                                       \
            y[head] += flux;                                                                       \
        }                                                                                          \
    }

LOOPS(float)
LOOPS(double)

typedef void loop(const void *in, void *out);

static const struct {
    const char *name;
    loop *in_single;
    loop *in_double;
    int flops; /* in each step */
} KERNELS[] = {
    {"axpy", axpy_float, axpy_double, 2},
    {"dot", dot_float, dot_double, 2},
    {"stencil", stencil_float, stencil_double, 4},
    {"edges", edges_float, edges_double, 7},
};

static double steps_per_microsecond(loop *run, long repeats)
{
    void *in = program_allocate(LENGTH + 2, sizeof(double));
    void *out = program_allocate(LENGTH + 2, sizeof(double));
    double start = dclock();
    for (long i = 0; i < repeats; i++) {
        run(in, out);
    }
    double seconds = probe_seconds_since(start);
    free(in);
    free(out);
    return LENGTH * (double)repeats / seconds / 1e6;
}

void probe_loops(const probe_settings *settings)
{
    if (mynode() != 0) {
        return;
    }
    for (int i = 0; i < LENGTH; i++) {
        tails[i] = i * 7 % LENGTH;
        heads[i] = (i * 389 + 1) % LENGTH;
    }
    probe_print("loop,single_mflops,double_mflops\n");
    for (size_t k = 0; k < sizeof KERNELS / sizeof *KERNELS; k++) {
        double in_single = steps_per_microsecond(KERNELS[k].in_single, settings->repeats);
        double in_double = steps_per_microsecond(KERNELS[k].in_double, settings->repeats);
        probe_print("%s,%.3f,%.3f\n", KERNELS[k].name, KERNELS[k].flops * in_single,
                    KERNELS[k].flops * in_double);
    }
}
