/* Links: kernels/matrix/market.c hypercube/support/ -lm */
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "kernels/matrix/matrix.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = fmemopen((void *)data, size, "r");
    matrix_dense matrix;
    matrix_error error;
    if (matrix_read(&matrix, stream, "fuzz", MATRIX_SYMMETRIC, &error)) {
        for (int column = 0; column < matrix.order; column++) {
            for (int row = column; row < matrix.order; row++) {
                double value = matrix.values[row + column * matrix.order];
                assert(isfinite(value) && value == matrix.values[column + row * matrix.order]);
            }
        }
        free(matrix.values);
    }
    fclose(stream);
    return 0;
}
