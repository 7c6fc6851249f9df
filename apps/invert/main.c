/* The bundled program `invert`. docs/invert.md is its manual. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/result_file.h"
#include "kernels/adaptive/command.h"
#include "kernels/gauss_jordan/gauss_jordan.h"
#include "kernels/matrix/matrix.h"
#include "kernels/program/program.h"

static const char NAME[] = "invert";

/* Sixteen tiles a side keep eight workers busy. Below 16 by 16, a tile is not worth a trip. */
enum {
    USUAL_TILES = 16,
    LEAST_USUAL_BLOCK = 16
};

typedef struct {
    const char *matrix_path;
    const char *inverse_path;
    long random_order;
    long seed;
    long block;
    adaptive_options adaptive;
} settings;

static void parse(settings *self, int argc, char **argv)
{
    const program_option options[] = {
        {"matrix", "FILE", "the matrix, in Matrix Market form", .text = &self->matrix_path},
        {"random", "N", "or a random matrix of this order", .integer = &self->random_order,
         .least = 1, .most = MATRIX_MAX_ORDER},
        {"seed", "N", "of the random matrix", .integer = &self->seed, .least = 0,
         .most = INT32_MAX},
        {"block", "B", "the side of a block (default a 16th of the order, and at least 16)",
         .integer = &self->block, .least = 1, .most = INT32_MAX},
        {"inverse", "FILE", "write the inverse here, in Matrix Market form",
         .text = &self->inverse_path},
        ADAPTIVE_OPTION_ROWS(self->adaptive),
        {0}};
    const program_command command = {
        NAME, NULL,
        "Inverts a matrix by the block Gauss-Jordan method. Node 0 serves blocks to the\n"
        "other nodes, which may leave, return and crash as nxrun's --faults says.",
        options};
    program_parse(&command, argc, argv);
    if ((self->matrix_path != NULL) == (self->random_order > 0)) {
        program_refuse("give either --matrix FILE or --random N");
    }
}

static matrix_dense obtain_matrix(const settings *self)
{
    matrix_dense matrix;
    matrix_error error;
    if (self->matrix_path == NULL) {
        if (!matrix_random(&matrix, (int)self->random_order, MATRIX_GENERAL,
                           (unsigned long)self->seed)) {
            program_refuse("there is no memory for a matrix of order %ld", self->random_order);
        }
    } else if (!matrix_load(&matrix, self->matrix_path, MATRIX_GENERAL, &error)) {
        program_refuse("%s", error.text);
    }
    return matrix;
}

static int choose_block(long wanted, int order)
{
    int least = (order + GAUSS_JORDAN_MAX_BLOCKS - 1) / GAUSS_JORDAN_MAX_BLOCKS;
    if (wanted == 0) {
        wanted = (order + USUAL_TILES - 1) / USUAL_TILES;
        wanted = wanted > LEAST_USUAL_BLOCK ? wanted : LEAST_USUAL_BLOCK;
    }
    if (wanted < least) {
        program_refuse("--block %ld cuts order %d into more than %d blocks a side; give %d or more",
                       wanted, order, GAUSS_JORDAN_MAX_BLOCKS, least);
    }
    return wanted < order ? (int)wanted : order;
}

static void require_apart(const char *path, const char *other)
{
    if (path != NULL && other != NULL && hc_result_file_shares_place(path, other)) {
        program_refuse("writing %s would replace %s; name another file", path, other);
    }
}

static void check_files(const settings *self)
{
    if (self->inverse_path != NULL && !hc_result_file_possible(self->inverse_path)) {
        program_refuse("cannot write %s: %s", self->inverse_path, strerror(errno));
    }
    require_apart(self->inverse_path, self->matrix_path);
    require_apart(self->inverse_path, self->adaptive.checkpoint);
}

static void require_inverse(const settings *self, const gauss_jordan_report *report)
{
    const char *name = self->matrix_path != NULL ? self->matrix_path : "the matrix";
    switch (report->verdict) {
    case GAUSS_JORDAN_INVERTED:
        return;
    case GAUSS_JORDAN_SINGULAR:
        program_refuse("%s is singular: its columns are not independent, so it has no inverse",
                       name);
    case GAUSS_JORDAN_NEARLY_SINGULAR:
        program_refuse(
            "%s is singular to working precision: its inverse would have a residual of %.2g", name,
            report->residual);
    case GAUSS_JORDAN_OVERFLOWED:
        program_refuse("inverting %s overflows double precision: it is nearly singular, or needs "
                       "scaling towards 1",
                       name);
    }
}

static bool write_inverse(const matrix_dense *inverse, const char *path)
{
    hc_result_file file;
    if (!hc_result_file_open(&file, path)) {
        return false;
    }
    matrix_write(inverse, file.stream);
    return hc_result_file_close(&file);
}

static void print_report(int order, int block, const gauss_jordan_report *report, FILE *stream)
{
    program_fprintf(stream, "order", "order        %d\n", order);
    program_fprintf(stream, "block", "block        %d\n", block);
    program_fprintf(stream, "residual", "residual     %.3e\n", report->residual);
    if (!(report->residual < GAUSS_JORDAN_MOST_RESIDUAL)) {
        program_fprintf(stream, "evened_residual",
                        "evened       %.3e, with the matrix's columns scaled alike\n",
                        report->evened_residual);
    }
    adaptive_command_print(&report->run, stream);
}

int main(int argc, char **argv)
{
    settings self = {.seed = 1, .adaptive = ADAPTIVE_DEFAULTS};
    parse(&self, argc, argv);
    adaptive_command_start(NAME, gauss_jordan_step, &self.adaptive);

    check_files(&self);
    matrix_dense matrix = obtain_matrix(&self);
    int block = choose_block(self.block, matrix.order);
    gauss_jordan_report report;
    gauss_jordan_invert(matrix.values, matrix.order, block, &self.adaptive, &report);
    adaptive_command_check(NAME, &report.run);
    require_inverse(&self, &report);

    const char *path = self.inverse_path;
    bool takes_stdout = path != NULL && hc_result_file_is_stdout(path);
    print_report(matrix.order, block, &report, takes_stdout ? stderr : stdout);
    bool written = path == NULL || write_inverse(&matrix, path);
    if (!written) {
        fprintf(stderr, "%s: cannot write %s: %s\n", NAME, path, strerror(errno));
    }
    free(matrix.values);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
