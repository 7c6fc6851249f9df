/* The rate of the BLAS on one node, by the length of a vector or the order of a matrix. */
#include <cube.h>
#include <stdlib.h>

#include "calibration/probes/probe.h"
#include "kernels/program/blas.h"
#include "kernels/program/program.h"

enum {
    LONGEST = 4096,
    LARGEST_ORDER = 256
};

static const int ADJACENT = 1;
static const int STRIDE = 16;
static const double ONE = 1;

/* Each reads `in` and adds to `out`, which hold zeros. */
static void saxpy(int n, const void *in, void *out)
{
    saxpy_(&n, &(float){1}, in, &ADJACENT, out, &ADJACENT);
}

static void daxpy(int n, const void *in, void *out)
{
    daxpy_(&n, &ONE, in, &ADJACENT, out, &ADJACENT);
}

static void strided_daxpy(int n, const void *in, void *out)
{
    daxpy_(&n, &ONE, in, &STRIDE, out, &STRIDE);
}

static void dgemv(int n, const void *in, void *out)
{
    dgemv_("N", &n, &n, &ONE, in, &n, in, &ADJACENT, &ONE, out, &ADJACENT, 1);
}

static void dgemm(int n, const void *in, void *out)
{
    dgemm_("N", "N", &n, &n, &n, &ONE, in, &n, in, &n, &ONE, out, &n, 1, 1);
}

static const struct {
    const char *name;
    void (*call)(int n, const void *in, void *out);
    int level; /* it does 2 n^level flops */
} ROUTINES[] = {
    {"saxpy", saxpy, 1}, {"daxpy", daxpy, 1}, {"strided daxpy", strided_daxpy, 1},
    {"dgemv", dgemv, 2}, {"dgemm", dgemm, 3},
};

void probe_blas(const probe_settings *settings)
{
    if (mynode() != 0) {
        return;
    }
    double *in = program_allocate(LARGEST_ORDER * LARGEST_ORDER, sizeof *in);
    double *out = program_allocate(LARGEST_ORDER * LARGEST_ORDER, sizeof *out);
    probe_print("routine,length,mflops\n");
    for (size_t r = 0; r < sizeof ROUTINES / sizeof *ROUTINES; r++) {
        int level = ROUTINES[r].level;
        for (int n = 4; n <= (level == 1 ? LONGEST : LARGEST_ORDER); n *= 2) {
            double start = dclock();
            for (long i = 0; i < settings->repeats; i++) {
                ROUTINES[r].call(n, in, out);
            }
            double seconds = probe_seconds_since(start) / (double)settings->repeats;
            double flops = 2.0 * n * (level > 1 ? n : 1) * (level > 2 ? n : 1);
            probe_print("%s,%d,%.3f\n", ROUTINES[r].name, n, flops / seconds / 1e6);
        }
    }
    free(in);
    free(out);
}
