/* The Newton system is scaled by the size of each value, since the species differ by seven orders
 * of magnitude, and is preconditioned by each point's own 2 x 2 block, which holds the stiffness.
 */
#include "apps/diurnal/strip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/diurnal/gmres.h"
#include "kernels/program/program.h"

/* From Bahi et al. 2005. Lengths are in km, and concentrations in molecules a cubic centimetre. */
static const double WIDTH = 20;
static const double LOWEST_Z = 30;
static const double HORIZONTAL_DIFFUSION = 4e-6;
static const double VERTICAL_DIFFUSION = 1e-8; /* times exp(z / 5) */
static const double WIND = 1e-3;
static const double OXYGEN = 3.7e16;
static const double Q1 = 1.63e-16;
static const double Q2 = 4.66e-16;
static const double A3 = 22.62;
static const double A4 = 7.601;
static const double HALF_DAY_SECONDS = 43200;
static const double PEAKS[SPECIES] = {1e6, 1e12};

/* A change in a smaller value than this is measured against this, for c1 vanishes at night. */
static const double NEGLIGIBLE = 100;

static const double GMRES_REDUCTION = 1e-3;

/* The rates at which a point takes from its neighbours. */
typedef struct {
    double left, right, below, above;
} stencil;

struct strip {
    int grid;
    int first_row;
    int rows;
    int row_length; /* in values */
    int length;
    stencil *stencils; /* by row */
    double seconds, q3, q4;

    /* These two have a halo row before and after. That of `direction` stays zero. */
    double *values;
    double *direction;

    double *previous;
    double *scales;
    double (*inverses)[SPECIES][SPECIES]; /* of each point's block, scaled */
    double *correction;
    gmres_system system;
};

static double *allocate(int count)
{
    return program_allocate((size_t)count, sizeof(double));
}

static double initial_shape(int index, int grid)
{
    double offset = 2.0 * index / (grid - 1) - 1;
    double square = offset * offset;
    return 1 - square + square * square / 2;
}

static stencil stencil_of(int row, int grid)
{
    double spacing = WIDTH / (grid - 1);
    double z = LOWEST_Z + row * spacing;
    double across = HORIZONTAL_DIFFUSION / (spacing * spacing);
    double drift = WIND / (2 * spacing);
    double up = VERTICAL_DIFFUSION / (spacing * spacing);
    return (stencil){across - drift, across + drift, up * exp((z - spacing / 2) / 5),
                     up * exp((z + spacing / 2) / 5)};
}

static double own_rate(const stencil *rates)
{
    return rates->left + rates->right + rates->below + rates->above;
}

/* What each point takes from its four neighbours in `field`, which has halos. */
static void gather(const strip *self, const double *field, double *inflow)
{
    int length = self->row_length;
    for (int row = 0; row < self->rows; row++) {
        stencil rates = self->stencils[row];
        const double *here = field + row * length;
        const double *below = self->first_row + row == 0 ? here + length : here - length;
        const double *above =
            self->first_row + row == self->grid - 1 ? here - length : here + length;
        for (int i = 0; i < length; i++) {
            int left = i < SPECIES ? i + SPECIES : i - SPECIES;
            int right = i >= length - SPECIES ? i - SPECIES : i + SPECIES;
            *inflow++ = rates.left * here[left] + rates.right * here[right] +
                        rates.below * below[i] + rates.above * above[i];
        }
    }
}

static void precondition(const strip *self, int point, double first, double second, double *out)
{
    double(*inverse)[SPECIES] = self->inverses[point];
    out[0] = inverse[0][0] * first + inverse[0][1] * second;
    out[1] = inverse[1][0] * first + inverse[1][1] * second;
}

static void apply_jacobian(void *context, const double *vector, double *product)
{
    strip *self = context;
    for (int i = 0; i < self->length; i++) {
        self->direction[i] = self->seconds * self->scales[i] * vector[i];
    }
    gather(self, self->direction, product);
    for (int i = 0; i < self->length; i += SPECIES) {
        double taken[SPECIES];
        precondition(self, i / SPECIES, product[i], product[i + 1], taken);
        product[i] = vector[i] - taken[0];
        product[i + 1] = vector[i + 1] - taken[1];
    }
}

static void set_initial_values(strip *self)
{
    double *value = self->values - self->row_length;
    for (int row = -1; row <= self->rows; row++) {
        for (int i = 0; i < self->row_length; i++) {
            *value++ = PEAKS[i % SPECIES] * initial_shape(i / SPECIES, self->grid) *
                       initial_shape(self->first_row + row, self->grid);
        }
    }
}

strip *strip_create(int grid, int first_row, int rows)
{
    int row_length = SPECIES * grid;
    int length = rows * row_length;
    strip *self = program_allocate(1, sizeof *self);
    *self = (strip){
        .grid = grid,
        .first_row = first_row,
        .rows = rows,
        .row_length = row_length,
        .length = length,
        .stencils = program_allocate((size_t)rows, sizeof *self->stencils),
        .values = allocate(length + 2 * row_length) + row_length,
        .direction = allocate(length + 2 * row_length) + row_length,
        .previous = allocate(length),
        .scales = allocate(length),
        .inverses = program_allocate((size_t)(length / SPECIES), sizeof *self->inverses),
        .correction = allocate(length),
        .system = {length, apply_jacobian, self, allocate((GMRES_MOST_VECTORS + 1) * length)},
    };
    for (int row = 0; row < rows; row++) {
        self->stencils[row] = stencil_of(first_row + row, grid);
    }
    set_initial_values(self);
    return self;
}

void strip_destroy(strip *self)
{
    free(self->stencils);
    free(self->values - self->row_length);
    free(self->direction - self->row_length);
    free(self->previous);
    free(self->scales);
    free(self->inverses);
    free(self->correction);
    free(self->system.basis);
    free(self);
}

const double *strip_edge(const strip *self, strip_side side)
{
    return self->values + (side == BELOW ? 0 : self->length - self->row_length);
}

double *strip_halo(strip *self, strip_side side)
{
    return self->values + (side == BELOW ? -self->row_length : self->length);
}

const double *strip_point(const strip *self, int column, int row)
{
    row -= self->first_row;
    return row < 0 || row >= self->rows ? NULL
                                        : self->values + row * self->row_length + column * SPECIES;
}

void strip_begin_step(strip *self, double time, double seconds)
{
    double sun = sin(M_PI * time / HALF_DAY_SECONDS);
    self->q3 = sun > 0 ? exp(-A3 / sun) : 0;
    self->q4 = sun > 0 ? exp(-A4 / sun) : 0;
    self->seconds = seconds;
    memcpy(self->previous, self->values, (size_t)self->length * sizeof *self->values);
}

/* Turns a point's inflow, which `correction` holds, into its scaled and preconditioned residual. */
static void linearise(strip *self, int point, double outflow_rate)
{
    int i = point * SPECIES;
    double h = self->seconds;
    double c1 = self->values[i];
    double c2 = self->values[i + 1];
    double *out = self->correction + i;

    double made = Q1 * OXYGEN * c1;
    double met = Q2 * c1 * c2;
    double split = self->q4 * c2;
    double rate1 = out[0] - outflow_rate * c1 - made - met + 2 * self->q3 * OXYGEN + split;
    double rate2 = out[1] - outflow_rate * c2 + made - met - split;

    double a11 = 1 + h * (outflow_rate + Q1 * OXYGEN + Q2 * c2);
    double a12 = h * (Q2 * c1 - self->q4);
    double a21 = h * (Q2 * c2 - Q1 * OXYGEN);
    double a22 = 1 + h * (outflow_rate + Q2 * c1 + self->q4);
    double determinant = a11 * a22 - a12 * a21;

    self->scales[i] = fabs(c1) + NEGLIGIBLE;
    self->scales[i + 1] = fabs(c2) + NEGLIGIBLE;
    double first = 1 / (determinant * self->scales[i]);
    double second = 1 / (determinant * self->scales[i + 1]);
    double(*inverse)[SPECIES] = self->inverses[point];
    inverse[0][0] = first * a22;
    inverse[0][1] = -first * a12;
    inverse[1][0] = -second * a21;
    inverse[1][1] = second * a11;
    precondition(self, point, self->previous[i] - c1 + h * rate1,
                 self->previous[i + 1] - c2 + h * rate2, out);
}

double strip_residual(strip *self)
{
    gather(self, self->values, self->correction);
    for (int row = 0; row < self->rows; row++) {
        double outflow_rate = own_rate(&self->stencils[row]);
        for (int column = 0; column < self->grid; column++) {
            linearise(self, row * self->grid + column, outflow_rate);
        }
    }
    double largest = 0;
    for (int i = 0; i < self->length; i++) {
        double size = fabs(self->correction[i]);
        if (isnan(size)) {
            return INFINITY;
        }
        largest = size > largest ? size : largest;
    }
    return largest;
}

void strip_improve(strip *self, double tolerance)
{
    gmres_solve(&self->system, self->correction, GMRES_REDUCTION, tolerance / 2);
    for (int i = 0; i < self->length; i++) {
        self->values[i] += self->scales[i] * self->correction[i];
    }
}
