#include <cube.h>
#include <stdio.h>

#include "apps/linpack/system.h"
#include "kernels/program/program.h"

enum {
    MOST_ORDER = 20000,
    MOST_SKELETON_ORDER = 50000,
    RESIDUAL_LIMIT = 16 /* the benchmark's customary bound */
};

static long order = 1000;
static long block = 32;
static long rows;
static long seed = 1;
static bool csv;
static bool skeleton;

static const program_option OPTIONS[] = {
    {"order", "N", "the number of equations", .integer = &order, .least = 1,
     .most = MOST_SKELETON_ORDER},
    {"block", "N", "the side of a block", .integer = &block, .least = 1,
     .most = LINPACK_MOST_BLOCK},
    {"rows", "N",
     "rows in the grid of nodes (default: a mesh's own; else half or a quarter of its columns)",
     .integer = &rows, .least = 1, .most = 8192},
    {"seed", "N", "chooses the matrix", .integer = &seed, .least = 0, .most = INT32_MAX},
    {"skeleton", NULL, "send the same messages and pay for the same BLAS, but solve nothing",
     .flag = &skeleton},
    {"csv", NULL, "print the result as CSV", .flag = &csv},
    {0},
};

static const program_command COMMAND = {
    "linpack",
    "[ORDER]",
    "The LINPACK benchmark: solves a random dense system by block-cyclic LU with\n"
    "partial pivoting, and prints the rate. Fails unless the residual is small.",
    OPTIONS,
};

static void read_arguments(int argc, char **argv)
{
    int operand = program_parse(&COMMAND, argc, argv);
    if (operand + 1 < argc) {
        program_refuse("'%s' is one operand too many; give one order", argv[operand + 1]);
    }
    if (operand < argc) {
        order = program_integer("the order", argv[operand], 1, MOST_SKELETON_ORDER);
    }
    if (order > MOST_ORDER && !skeleton) {
        program_refuse("an order above %d needs --skeleton", MOST_ORDER);
    }
    if (rows == 0) {
        rows = linpack_default_rows();
    }
    if (numnodes() % rows != 0) {
        program_refuse("--rows %ld does not divide the %ld nodes", rows, numnodes());
    }
}

static double timed_solve(linpack_system *system)
{
    gsync();
    double start = dclock();
    linpack_eliminate(system);
    linpack_back_substitute(system);
    double seconds = dclock() - start;
    double work;
    gdhigh(&seconds, 1, &work);
    return seconds;
}

static void report(double seconds, double residual, bool passed)
{
    double n = (double)order;
    double mflops = (2 * n / 3 + 2) * n * n / seconds / 1e6;
    long columns = numnodes() / rows;
    if (csv) {
        printf("order,rows,columns,block,residual,seconds,mflops\n");
        printf("%ld,%ld,%ld,%ld,", order, rows, columns, block);
        if (!skeleton) {
            printf("%.3g", residual);
        }
        printf(",%.6f,%.6g\n", seconds, mflops);
        return;
    }
    program_printf("order rows columns block", "order %ld on %ld x %ld nodes, in blocks of %ld\n",
                   order, rows, columns, block);
    program_printf("seconds mflops", "%.6f s, %.2f Mflops\n", seconds, mflops);
    if (skeleton) {
        printf("a skeleton: nothing was solved\n");
        return;
    }
    program_printf("residual", "scaled residual %.3g (limit %d): %s\n", residual, RESIDUAL_LIMIT,
                   passed ? "passed" : "FAILED");
}

int main(int argc, char **argv)
{
    read_arguments(argc, argv);
    linpack_grid grid = linpack_grid_make((int)rows, (int)block);
    linpack_system system = linpack_system_make(grid, (int)order, (uint64_t)seed, skeleton);
    double seconds = timed_solve(&system);
    double residual = skeleton ? 0 : linpack_scaled_residual(&system);
    linpack_system_free(&system);
    if (mynode() != 0) {
        return 0;
    }
    bool passed = residual < RESIDUAL_LIMIT;
    report(seconds, residual, passed);
    return passed ? 0 : 1;
}
