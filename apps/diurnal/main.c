/* The test problem of Bahi et al. 2005, by multisplitting Newton: within a time step each node
 * iterates on its own strip with whatever rows it last got, until a detector says to stop. */
#include <cube.h>
#include <math.h>
#include <stdio.h>

#include "apps/diurnal/halo.h"
#include "apps/diurnal/strip.h"
#include "detect/trial.h"

enum {
    MOST_STEPS = 1000000,
    SAMPLES = 3
};

typedef struct {
    long grid;
    double step_seconds;
    double end_seconds;
    double tolerance;
    detect_trial trial;
} settings;

static void read_settings(settings *self, int argc, char **argv)
{
    *self = (settings){.grid = 10,
                       .step_seconds = 30,
                       .end_seconds = 7200,
                       .tolerance = 1e-6,
                       .trial = detect_trial_defaults()};
    const program_option options[] = {{"grid", "N",
                                       "points along each side; at least one row for each node",
                                       .integer = &self->grid, .least = 2, .most = 2000},
                                      {"step", "SECONDS", "the longest time step",
                                       .real = &self->step_seconds, .least = 1e-3, .most = 1e6},
                                      {"end", "SECONDS", "the time after sunrise to reach",
                                       .real = &self->end_seconds, .least = 1e-3, .most = 1e6},
                                      {"tolerance", "X", "a relative residual under this is quiet",
                                       .real = &self->tolerance, .least = 1e-12, .most = 1},
                                      DETECT_TRIAL_OPTIONS(self->trial),
                                      {0}};
    program_parse(
        &(program_command){
            "diurnal", NULL,
            "Follows two chemical species in the upper air by implicit Euler steps, each\n"
            "solved asynchronously, and judges the detector that ends each step. Data has\n"
            "message type 1 and may be lost; the detector's messages have type 2.",
            options},
        argc, argv);
    if (self->grid < numnodes()) {
        program_refuse(
            "%ld nodes cannot share %ld rows; give --grid %ld or more, or use fewer nodes",
            numnodes(), self->grid, numnodes());
    }
    if (self->end_seconds / self->step_seconds > MOST_STEPS) {
        program_refuse("that is more than %d time steps; give --step %g or more", MOST_STEPS,
                       self->end_seconds / MOST_STEPS);
    }
}

/* Returns the true residual of the whole grid, whose reduction is the step's one barrier. */
static double solve_step(settings *run, strip *rows, halo *edges)
{
    bool quiet = false;
    do {
        bool informed = halo_refresh(edges);
        quiet = strip_residual(rows) < run->tolerance && informed;
        strip_improve(rows, run->tolerance);
        halo_offer(edges);
    } while (!detect_trial_step(&run->trial, quiet));

    halo_settle(edges);
    double residual = strip_residual(rows);
    double work = 0;
    gdhigh(&residual, 1, &work);
    return residual;
}

static void print_samples(const strip *rows, int grid)
{
    const int places[SAMPLES] = {0, (grid - 1) / 2, grid - 1};
    double values[SAMPLES][SPECIES];
    double work[SAMPLES][SPECIES];
    for (int i = 0; i < SAMPLES; i++) {
        const double *point = strip_point(rows, places[i], places[i]);
        values[i][0] = point ? point[0] : 0;
        values[i][1] = point ? point[1] : 0;
    }
    gdsum(values[0], SAMPLES * SPECIES, work[0]);
    if (mynode() == 0) {
        printf("\n   x    z          c1          c2\n");
        for (int i = 0; i < SAMPLES; i++) {
            printf("%4d %4d  %.4e  %.4e\n", places[i], places[i], values[i][0], values[i][1]);
        }
    }
}

int main(int argc, char **argv)
{
    settings run;
    read_settings(&run, argc, argv);
    int grid = (int)run.grid;
    int first_row = (int)(mynode() * grid / numnodes());
    int next_row = (int)((mynode() + 1) * grid / numnodes());
    strip *rows = strip_create(grid, first_row, next_row - first_row);
    halo *edges = halo_create(rows, grid);

    int steps = (int)ceil(run.end_seconds / run.step_seconds);
    double seconds = run.end_seconds / steps;
    detect_trial_begin(&run.trial);
    if (mynode() == 0) {
        printf("%d x %d points, %d steps of %g s to %g s\n", grid, grid, steps, seconds,
               run.end_seconds);
    }
    double worst_residual = 0;
    for (int step = 1; step <= steps; step++) {
        strip_begin_step(rows, step * seconds, seconds);
        worst_residual = fmax(worst_residual, solve_step(&run, rows, edges));
    }
    detect_trial_end(&run.trial, worst_residual);
    print_samples(rows, grid);
    halo_destroy(edges);
    strip_destroy(rows);
    return 0;
}
