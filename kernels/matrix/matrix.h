/* Dense square matrices: Matrix Market files, and seeded random ones. Link with -lmatrix.
 *
 * Nothing here sends a message, so one node alone may call it. */
#ifndef MATRIX_H
#define MATRIX_H

#include <stdbool.h>
#include <stdio.h>

/* Larger orders are refused. One such matrix is 128 MB, the memory of eight nodes. */
enum {
    MATRIX_MAX_ORDER = 4096
};

/* The element in row i and column j, from 0, is values[i + j * order]. The caller frees `values`.
 */
typedef struct {
    int order;
    double *values;
} matrix_dense;

typedef enum {
    MATRIX_GENERAL,
    MATRIX_SYMMETRIC
} matrix_kind;

/* "FILE:LINE: what is wrong, and the remedy" */
typedef struct {
    char text[1024];
} matrix_error;

/* Reads a Matrix Market file, or standard input for "-". MATRIX_SYMMETRIC refuses a matrix that is
 * not. On failure returns false with `error` set, and there is nothing to free. */
bool matrix_load(matrix_dense *self, const char *path, matrix_kind kind, matrix_error *error);

/* The same from an open stream, which messages call `name`. */
bool matrix_read(matrix_dense *self, FILE *stream, const char *name, matrix_kind kind,
                 matrix_error *error);

/* Writes a Matrix Market array that reads back exactly. The caller checks the stream for errors. */
void matrix_write(const matrix_dense *self, FILE *stream);

/* Elements uniform in [-1, 1), the same on every host. Returns false if there is no memory. */
bool matrix_random(matrix_dense *self, int order, matrix_kind kind, unsigned long seed);

#endif
