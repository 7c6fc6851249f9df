#include <cube.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/jacobi/stage.h"
#include "kernels/jacobi/transfer.h"

typedef struct {
    jacobi_columns columns;
    jacobi_transfer transfer;
    jacobi_stage stage;
    double *diagonal; /* by index */
    double *weights;
} solver;

jacobi_options jacobi_defaults(void)
{
    return (jacobi_options){
        .threshold = 1e-14, .max_sweeps = 100, .gossip = "gcolx", .performed_after = JACOBI_NEVER};
}

static bool create(solver *self, int order, const jacobi_options *options)
{
    const jacobi_layout *layout = options->symmetric ? &jacobi_band_layout : &jacobi_whole_layout;
    self->diagonal = calloc((size_t)order + 1, sizeof *self->diagonal);
    self->weights = calloc((size_t)order + 1, sizeof *self->weights);
    return self->diagonal != NULL && self->weights != NULL &&
           jacobi_columns_create(&self->columns, layout, order, options->vectors) &&
           jacobi_transfer_create(&self->transfer, &self->columns, order) &&
           jacobi_stage_create(&self->stage, &self->columns, options);
}

static void release(solver *self)
{
    jacobi_stage_release(&self->stage);
    jacobi_transfer_release(&self->transfer);
    jacobi_columns_release(&self->columns);
    free(self->diagonal);
    free(self->weights);
}

static bool holds_everywhere(bool condition)
{
    long all = condition;
    long work;
    gilow(&all, 1, &work);
    return all != 0;
}

static void share_diagonal(solver *self)
{
    const jacobi_columns *columns = &self->columns;
    int count = columns->track.positions;
    memset(self->diagonal, 0, (size_t)count * sizeof *self->diagonal);
    for (int local = 0; local < 2 * columns->pair_count; local++) {
        int index = jacobi_columns_index(columns, local);
        self->diagonal[index] =
            columns->column[local][index - jacobi_columns_first_row(columns, local)];
    }
    gdsum(self->diagonal, count, self->weights);
    for (int index = 0; index < count; index++) {
        self->weights[index] = jacobi_weight(self->diagonal[index]);
    }
}

static bool is_column_diagonal(const solver *self, int local, double threshold)
{
    const jacobi_columns *columns = &self->columns;
    int index = jacobi_columns_index(columns, local);
    int length = jacobi_columns_length(columns, local);
    for (int i = 0, row = jacobi_columns_first_row(columns, local); i < length; i++) {
        if (row != index && jacobi_exceeds(columns->column[local][i], threshold, self->weights[row],
                                           self->weights[index])) {
            return false;
        }
        row = row + 1 < columns->track.positions ? row + 1 : 0;
    }
    return true;
}

/* Looking at the elements costs far less than a sweep that would find nothing to rotate. */
static bool has_converged(solver *self, double threshold)
{
    share_diagonal(self);
    bool diagonal = true;
    for (int local = 0; diagonal && local < 2 * self->columns.pair_count; local++) {
        diagonal = is_column_diagonal(self, local, threshold);
    }
    return holds_everywhere(diagonal);
}

static long sweep(solver *self)
{
    long rotations = 0;
    for (int stage = 0; stage < self->columns.track.positions; stage++) {
        rotations += jacobi_stage_run(&self->stage);
    }
    jacobi_columns_finish_shuffle(&self->columns);
    long work;
    gisum(&rotations, 1, &work);
    return rotations;
}

static void iterate(solver *self, const jacobi_options *options, jacobi_result *result)
{
    jacobi_stage_prepare(&self->stage);
    gsync();
    double start = dclock();
    result->converged = has_converged(self, options->threshold);
    while (jacobi_result_is_open(result, options)) {
        if (result->sweeps == options->performed_after) {
            self->stage.performed_only = true;
        }
        long rotations = sweep(self);
        result->converged = has_converged(self, options->threshold);
        jacobi_result_count_sweep(result, options, rotations, start);
    }
}

bool jacobi_solve(int order, const double *matrix, const jacobi_options *options,
                  jacobi_result *result)
{
    solver self = {0};
    bool ready = jacobi_result_create(result, order, options->vectors && mynode() == 0) &&
                 create(&self, order, options);
    bool all_ready = holds_everywhere(ready);
    if (ready && all_ready) {
        jacobi_transfer_distribute(&self.transfer, &self.columns, matrix);
        iterate(&self, options, result);
        jacobi_transfer_collect(&self.transfer, &self.columns, self.diagonal, result);
    } else {
        jacobi_result_release(result);
    }
    release(&self);
    return all_ready;
}
