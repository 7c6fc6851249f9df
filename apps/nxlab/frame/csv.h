/* A user's table of numbers, as a spreadsheet or a person saved it.
 *
 * Commas, semicolons, tabs, bars or blanks part the columns. Titles above the header, empty rows,
 * repeated headers and lines that start with # are passed over. Numbers may have a decimal comma
 * and marks between thousands; where the file does not show which is meant, they are refused.
 *
 * Column names are compared in lower case, with each run of other signs than letters and digits
 * as one '_' and a micro sign as 'u': "Time (µs)" is time_us. Where a call takes `names`, it is a
 * list such as "seconds|time|time_s". Errors name the file and the line. */
#ifndef LAB_CSV_H
#define LAB_CSV_H

#include <stddef.h>

#include "hypercube/support/error.h"

enum {
    LAB_MAX_CSV_BYTES = 1 << 25,
    LAB_MAX_CSV_COLUMNS = 256
};

typedef struct lab_csv lab_csv;

/* The header is the line, among the first 100, that has most of `names`. There is at least one
 * row under it. "-" is standard input. Returns null on failure. */
lab_csv *lab_csv_load(const char *path, const char *names, hc_error *error);

/* The same from memory. `path` is only for messages. */
lab_csv *lab_csv_parse(const char *path, const char *bytes, size_t length, const char *names,
                       hc_error *error);

size_t lab_csv_rows(const lab_csv *self);

/* The column with the earliest of `names` that any has. Otherwise -1, and `error` (which may be
 * null) lists the columns that there are. */
int lab_csv_column(const lab_csv *self, const char *names, hc_error *error);

/* A cell, trimmed; "" if the row is short. It lasts as long as the table. */
const char *lab_csv_text(const lab_csv *self, size_t row, int column);

/* A finite number. An empty cell is refused. */
bool lab_csv_number(const lab_csv *self, size_t row, int column, double *out, hc_error *error);

/* A row's line in the file, from 1, for the caller's own messages. */
size_t lab_csv_line(const lab_csv *self, size_t row);

/* Tolerates null. */
void lab_csv_destroy(lab_csv *self);

#endif
