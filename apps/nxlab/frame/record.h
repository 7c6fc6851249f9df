/* Cuts one record of a CSV text into cells, in place, without their quotes and outer blanks. */
#ifndef LAB_RECORD_H
#define LAB_RECORD_H

#include <stdbool.h>
#include <stddef.h>

#include "apps/nxlab/frame/csv.h"

typedef struct {
    size_t line;
    size_t count; /* without the empty cells at its end */
    char **cells;
} lab_record;

/* Where reading has got to. */
typedef struct {
    char *at;
    size_t line;
    char separator;
    bool open_quote;
} lab_cursor;

/* Cells past the limit are counted, not kept. */
lab_record lab_record_cut(lab_cursor *self, char *cells[LAB_MAX_CSV_COLUMNS]);

#endif
