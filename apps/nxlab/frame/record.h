/* Cuts one record of a CSV text into cells, in place, without their quotes and outer blanks. */
#ifndef LAB_RECORD_H
#define LAB_RECORD_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t line;
    size_t count; /* without the empty cells at its end */
    char *cells;  /* one after another, each with its zero byte */
} lab_record;

/* Where reading has got to. */
typedef struct {
    char *at;
    size_t line;
    char separator; /* a space stands for any run of blanks */
    bool open_quote;
} lab_cursor;

lab_record lab_record_cut(lab_cursor *self);

/* "" if the record is short. */
const char *lab_record_cell(const lab_record *self, size_t column);

#endif
