/* Links: apps/nxlab/frame/csv.c apps/nxlab/frame/numeral.c apps/nxlab/frame/record.c apps/nxlab/frame/text.c hypercube/support/error.c hypercube/support/memory.c -lcsv -lm */
#include <assert.h>
#include <math.h>
#include <stdint.h>

#include "apps/nxlab/frame/csv.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hc_error error;
    lab_csv *csv = lab_csv_parse("fuzz", (const char *)data, size, "nodes|seconds", &error);
    int column = csv ? lab_csv_column(csv, "seconds", &error) : -1;
    for (size_t row = 0; column >= 0 && row < lab_csv_rows(csv); row++) {
        double value = 0;
        bool read = lab_csv_number(csv, row, column, &value, &error);
        assert(!read || isfinite(value));
        assert(row == 0 || lab_csv_line(csv, row) > lab_csv_line(csv, row - 1));
    }
    lab_csv_destroy(csv);
    return 0;
}
