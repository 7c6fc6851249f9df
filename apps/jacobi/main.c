/* The bundled program `jacobi`. Node 0 reads the matrix, reports and writes the results. */
#include <cube.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/jacobi/settings.h"
#include "hypercube/support/result_file.h"
#include "kernels/matrix/matrix.h"
#include "kernels/program/blas.h"
#include "kernels/program/program.h"

static void require_writable(const char *path)
{
    if (path != NULL) {
        bool possible = mynode() != 0 || hc_result_file_possible(path);
        program_require(possible, "cannot write %s: %s", path, strerror(errno));
    }
}

static void require_apart(const char *path, const char *other)
{
    if (path != NULL && other != NULL) {
        program_require(mynode() != 0 || !hc_result_file_shares_place(path, other),
                        "writing %s would replace %s; name another file", path, other);
    }
}

/* Only node 0 gets the values. */
static matrix_dense obtain_matrix(const jacobi_settings *settings)
{
    matrix_dense matrix = {0};
    matrix_error error = {"there is no memory for the matrix"};
    bool obtained = true;
    if (mynode() == 0 && settings->matrix_path != NULL) {
        obtained = matrix_load(&matrix, settings->matrix_path, MATRIX_SYMMETRIC, &error);
    } else if (mynode() == 0) {
        obtained = matrix_random(&matrix, (int)settings->random_order, MATRIX_SYMMETRIC,
                                 (unsigned long)settings->seed);
    }
    program_require(obtained, "%s", error.text);
    long order = matrix.order;
    long work;
    gihigh(&order, 1, &work);
    matrix.order = (int)order;
    return matrix;
}

static void report_sweep(int sweep, long rotations, double seconds, void *context)
{
    FILE *report = context;
    if (sweep == 1) {
        fprintf(report, "sweep  rotations     seconds\n");
    }
    program_fprintf(report, "sweep rotations sweep_seconds", "%5d %10ld %11.6f\n", sweep, rotations,
                    seconds);
}

/* Rotations keep the Frobenius norm, and at the end all of it should lie on the diagonal. */
static double norm_drift(const matrix_dense *matrix, const double *values)
{
    const int step = 1;
    int count = matrix->order * matrix->order;
    double before = dnrm2_(&count, matrix->values, &step);
    double after = dnrm2_(&matrix->order, values, &step);
    return before == after ? 0 : fabs(after - before) / before;
}

static void report_result(const matrix_dense *matrix, const jacobi_result *result, FILE *report)
{
    fprintf(report, "%s after %d sweep%s\n", result->converged ? "converged" : "NOT converged",
            result->sweeps, result->sweeps == 1 ? "" : "s");
    program_fprintf(report, "smallest_eigenvalue", "smallest eigenvalue  %.12g\n",
                    result->values[0]);
    program_fprintf(report, "largest_eigenvalue", "largest eigenvalue   %.12g\n",
                    result->values[matrix->order - 1]);
    program_fprintf(report, "norm_error", "relative norm error  %.1e\n",
                    norm_drift(matrix, result->values));
    program_fprintf(report, "solver_seconds", "solver seconds       %.6f\n", result->seconds);
}

static void write_values(const matrix_dense *values, FILE *stream)
{
    for (int i = 0; i < values->order; i++) {
        fprintf(stream, "%.17g\n", values->values[i]);
    }
}

static bool save(const char *path, const matrix_dense *numbers,
                 void (*write_numbers)(const matrix_dense *, FILE *))
{
    if (path == NULL) {
        return true;
    }
    hc_result_file file;
    if (hc_result_file_open(&file, path)) {
        write_numbers(numbers, file.stream);
        if (hc_result_file_close(&file)) {
            return true;
        }
    }
    fprintf(stderr, "jacobi: cannot write %s: %s\n", path, strerror(errno));
    return false;
}

static bool deliver(const jacobi_settings *settings, int order, const jacobi_result *result)
{
    if (isinf(result->values[0]) || isinf(result->values[order - 1])) {
        fprintf(stderr, "jacobi: an eigenvalue is too large for double precision; scale the "
                        "matrix down\n");
        return false;
    }
    if (!result->converged) {
        fprintf(stderr,
                "jacobi: not converged within --max-sweeps %d, so the results are approximate; "
                "raise that, or --threshold\n",
                result->sweeps);
    }
    bool values = save(settings->values_path, &(matrix_dense){order, result->values}, write_values);
    bool vectors =
        save(settings->vectors_path, &(matrix_dense){order, result->vectors}, matrix_write);
    return values && vectors && result->converged;
}

/* Results on standard output are left alone there, for a pipe to read. */
static FILE *report_stream(const jacobi_settings *settings)
{
    const char *values = settings->values_path;
    const char *vectors = settings->vectors_path;
    bool taken = (values != NULL && hc_result_file_is_stdout(values)) ||
                 (vectors != NULL && hc_result_file_is_stdout(vectors));
    return taken ? stderr : stdout;
}

int main(int argc, char **argv)
{
    jacobi_settings settings = jacobi_settings_parse(argc, argv);
    require_writable(settings.values_path);
    require_writable(settings.vectors_path);
    require_apart(settings.values_path, settings.matrix_path);
    require_apart(settings.vectors_path, settings.matrix_path);
    require_apart(settings.vectors_path, settings.values_path);
    matrix_dense matrix = obtain_matrix(&settings);
    FILE *report = report_stream(&settings);
    if (mynode() == 0) {
        jacobi_settings_print(&settings, matrix.order, report);
        settings.options.on_sweep = report_sweep;
        settings.options.context = report;
    } else if (settings.sequential) {
        return EXIT_SUCCESS;
    }

    jacobi_result result;
    if (!(settings.sequential ? jacobi_solve_sequential : jacobi_solve)(
            matrix.order, matrix.values, &settings.options, &result)) {
        program_refuse("there is no memory to solve a matrix of order %d", matrix.order);
    }
    bool delivered = true;
    if (mynode() == 0) {
        report_result(&matrix, &result, report);
        delivered = deliver(&settings, matrix.order, &result);
    }
    free(matrix.values);
    free(result.values);
    free(result.vectors);
    return delivered ? EXIT_SUCCESS : EXIT_FAILURE;
}
