/* One cycle of GMRES, from a first guess of zero. */
#ifndef DIURNAL_GMRES_H
#define DIURNAL_GMRES_H

enum {
    GMRES_MOST_VECTORS = 10
};

typedef struct {
    int order;
    void (*apply)(void *context, const double *vector, double *product);
    void *context;
    double *basis; /* room for GMRES_MOST_VECTORS + 1 vectors */
} gmres_system;

/* Replaces the right-hand side with the solution. Stops when the residual's 2-norm has fallen by
 * the factor `reduction` or to `enough`, or when the basis is full. */
void gmres_solve(const gmres_system *system, double *vector, double reduction, double enough);

#endif
