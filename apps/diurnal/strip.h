/* One node's rows of the diurnal kinetics problem, and Newton's method on them.
 *
 * Singlet oxygen (c1) and ozone (c2) react in sunlight, drift along x and diffuse, on
 * 0 <= x <= 20 km and 30 <= z <= 50 km. Differences are central, and mirrored at the edges so that
 * nothing flows through them. A row runs along x. Nothing here sends a message. */
#ifndef DIURNAL_STRIP_H
#define DIURNAL_STRIP_H

enum {
    SPECIES = 2
};

typedef enum {
    BELOW,
    ABOVE
} strip_side;

typedef struct strip strip;

/* Rows `first_row` onwards of a square grid, at time 0. */
strip *strip_create(int grid, int first_row, int rows);
void strip_destroy(strip *self);

/* The strip's own outermost row, and the neighbour's row beyond it. Each has `grid` points of
 * SPECIES values. */
const double *strip_edge(const strip *self, strip_side side);
double *strip_halo(strip *self, strip_side side);

/* The values at a point of the whole grid, or null if another strip has it. */
const double *strip_point(const strip *self, int column, int row);

/* Sets up the implicit Euler step of `seconds` that ends at `time`. */
void strip_begin_step(strip *self, double time, double seconds);

/* The step's residual with the halos as they are: the largest relative change in a value that
 * would satisfy its own point's equations. */
double strip_residual(strip *self);

/* One Newton iteration from the last strip_residual, with the halos held still. */
void strip_improve(strip *self, double tolerance);

#endif
