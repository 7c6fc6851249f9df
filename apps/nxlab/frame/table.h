/* A table of results, for the terminal, CSV or a page. Cells are added row by row.
 *
 *     lab_table *table = lab_table_create((lab_column[]){
 *         {"strategy", NULL, LAB_TEXT}, {"seconds", "time", LAB_SECONDS}, {0}});
 *     lab_table_text(table, "%s", name);
 *     lab_table_number(table, seconds);
 *     lab_table_print(table, options.csv); */
#ifndef LAB_TABLE_H
#define LAB_TABLE_H

#include <stdbool.h>
#include <stdio.h>

/* How people see a number. CSV always has the plain value, to 12 digits. */
typedef enum {
    LAB_TEXT,
    LAB_COUNT,   /* 16384 */
    LAB_BYTES,   /* 16K */
    LAB_REAL,    /* 4 significant digits */
    LAB_RATIO,   /* 2 decimals */
    LAB_PERCENT, /* 12.5 is shown as 12.5% */
    LAB_SECONDS  /* 3.21 ms */
} lab_kind;

typedef struct {
    const char *name;    /* in CSV; null leaves the column out of it */
    const char *heading; /* for people; null means `name`, and "" leaves the column out */
    lab_kind kind;
} lab_column;

typedef struct lab_table lab_table;

/* `columns` ends with {0}, and is copied. A table lasts until nxlab ends. */
lab_table *lab_table_create(const lab_column *columns);

/* Adds a column. No cell may have been added yet. */
void lab_table_column(lab_table *self, lab_column column);

/* Each adds the next cell, to a column of any kind. NAN leaves it empty. */
__attribute__((format(printf, 2, 3))) void lab_table_text(lab_table *self, const char *format, ...);
void lab_table_number(lab_table *self, double value);

/* On a page, the cell that was added last leads to this address. */
__attribute__((format(printf, 2, 3))) void lab_table_link(lab_table *self, const char *format, ...);

/* On a page, the cell that was added last is where the address #ID leads. */
__attribute__((format(printf, 2, 3))) void lab_table_anchor(lab_table *self, const char *format,
                                                            ...);

/* Adds "LOW to HIGH" as one cell, in the manner of its column. */
void lab_table_span(lab_table *self, double low, double high);

/* Adds several cells of numbers. */
#define LAB_NUMBERS(table, ...)                                                                    \
    do {                                                                                           \
        const double numbers[] = {__VA_ARGS__};                                                    \
        for (size_t cell = 0; cell < sizeof numbers / sizeof *numbers; cell++) {                   \
            lab_table_number(table, numbers[cell]);                                                \
        }                                                                                          \
    } while (0)

/* Rows count from 0, and a column goes by its name in CSV. A cell with no number gives NAN. */
size_t lab_table_rows(const lab_table *self);
bool lab_table_has(const lab_table *self, const char *column);
lab_kind lab_table_kind(const lab_table *self, const char *column);
const char *lab_table_cell(const lab_table *self, size_t row, const char *column);
bool lab_table_says(const lab_table *self, size_t row, const char *column, const char *text);
double lab_table_value(const lab_table *self, size_t row, const char *column);

/* The headings that people see, and then null. The caller frees the array. */
const char **lab_table_headings(const lab_table *self);

/* Adds the other's columns after the one named, or for null at the end. Row i gets the other's row
 * rows[i], or for null its row i. */
void lab_table_join(lab_table *self, const lab_table *other, const size_t *rows, const char *after);

/* A table of `count` of its rows. */
lab_table *lab_table_part(const lab_table *self, size_t first, size_t count);

/* To standard output. For people, columns with nothing in them are left out, and a table that is
 * too wide has its text folded. */
void lab_table_print(const lab_table *self, bool csv);

/* CSV ends with the columns of provenance.h. The caller checks the stream for errors. */
void lab_table_write_csv(const lab_table *self, FILE *stream);
void lab_table_write_html(const lab_table *self, FILE *stream);

#endif
