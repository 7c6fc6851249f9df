/* What the command line asks of `jacobi`. */
#ifndef JACOBI_SETTINGS_H
#define JACOBI_SETTINGS_H

#include <stdio.h>

#include "kernels/jacobi/jacobi.h"

typedef struct {
    const char *matrix_path; /* null for a random matrix */
    long random_order;
    long seed;
    const char *values_path; /* null if not wanted */
    const char *vectors_path;
    bool sequential;
    jacobi_options options;
} jacobi_settings;

/* Every node calls it. Ends the program on --help and on bad usage. */
jacobi_settings jacobi_settings_parse(int argc, char **argv);

void jacobi_settings_print(const jacobi_settings *self, int order, FILE *stream);

#endif
