#include "kernels/matrix/matrix.h"

#include <stdlib.h>

#include "hypercube/support/random.h"

void matrix_write(const matrix_dense *self, FILE *stream)
{
    fprintf(stream, "%%%%MatrixMarket matrix array real general\n%d %d\n", self->order,
            self->order);
    for (int i = 0; i < self->order * self->order && !ferror(stream); i++) {
        fprintf(stream, "%.17g\n", self->values[i]);
    }
}

bool matrix_random(matrix_dense *self, int order, matrix_kind kind, unsigned long seed)
{
    double *values = malloc((size_t)order * (size_t)order * sizeof *values);
    if (values == NULL) {
        return false;
    }
    hc_random random = {seed};
    for (int column = 0; column < order; column++) {
        for (int row = 0; row < order; row++) {
            bool mirrored = kind == MATRIX_SYMMETRIC && row < column;
            values[row + column * order] =
                mirrored ? values[column + row * order] : 2 * hc_random_real(&random) - 1;
        }
    }
    *self = (matrix_dense){order, values};
    return true;
}
