/* The header is found by trying each separator on each early line. */
#include "apps/nxlab/frame/csv.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/numeral.h"
#include "apps/nxlab/frame/record.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

#define BYTE_ORDER_MARK "\uFEFF"

enum {
    HEADER_LINES = 100,
    MAX_NAME = 128
};

struct lab_csv {
    char *path;
    char *text;
    char separator;
    lab_record header;
    lab_record *rows;
    size_t row_count;
    bool shows_decimal_point;
    bool shows_decimal_comma;
};

static void normalise(const char *name, size_t length, char out[MAX_NAME])
{
    size_t count = 0;
    bool gap = false;
    for (size_t i = 0; i < length && count + 2 < MAX_NAME; i++) {
        unsigned char c = (unsigned char)name[i];
        bool micro = c == 0xB5 || (c == 0xBC && i > 0 && (unsigned char)name[i - 1] == 0xCE);
        if (!micro && !isalnum(c)) {
            gap = count > 0;
            continue;
        }
        if (gap) {
            out[count++] = '_';
        }
        out[count++] = (char)(micro ? 'u' : tolower(c));
        gap = false;
    }
    out[count] = '\0';
}

static bool is_named(const char *cell, const char *name, size_t length)
{
    char left[MAX_NAME];
    char right[MAX_NAME];
    normalise(cell, strlen(cell), left);
    normalise(name, length, right);
    return *left && strcmp(left, right) == 0;
}

/* The first cell with the earliest of the names, or -1. `matches` counts all that have any. */
static int find(const lab_record *header, const char *names, size_t *matches)
{
    int first = -1;
    *matches = 0;
    for (const char *name = names; *name; name += strspn(name, "|")) {
        size_t length = strcspn(name, "|");
        for (size_t i = 0; i < header->count; i++) {
            if (is_named(lab_record_cell(header, i), name, length)) {
                first = first < 0 ? (int)i : first;
                ++*matches;
            }
        }
        name += length;
    }
    return first;
}

/* How many of the names a line has, if it is cut at that separator. */
static size_t header_score(const char *line, char separator, const char *names)
{
    char *copy = hc_format("%.*s", (int)strcspn(line, "\n"), line);
    lab_record row = lab_record_cut(&(lab_cursor){.at = copy, .separator = separator});
    size_t matches = 0;
    if (row.count > 1 && row.count <= LAB_MAX_CSV_COLUMNS) {
        find(&row, names, &matches);
    }
    free(copy);
    return matches;
}

/* Blanks are tried last and alone, since they also part the words of a title. */
static lab_cursor find_header(char *text, const char *separators, const char *names, size_t *best)
{
    lab_cursor found = {0};
    for (size_t line = 1; line <= HEADER_LINES && *text; line++) {
        char *start = text + strspn(text, "#");
        for (const char *separator = separators; *separator; separator++) {
            size_t score = header_score(start, *separator, names);
            if (score > *best) {
                *best = score;
                found = (lab_cursor){.at = start, .line = line, .separator = *separator};
            }
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return found;
}

static bool repeats_header(const lab_csv *self, const lab_record *row)
{
    bool same = row->count == self->header.count;
    for (size_t i = 0; same && i < row->count; i++) {
        same = strcmp(lab_record_cell(row, i), lab_record_cell(&self->header, i)) == 0;
    }
    return same;
}

static void add_row(lab_csv *self, lab_record row)
{
    for (size_t i = 0; i < row.count; i++) {
        double value;
        bool point = lab_numeral_read(lab_record_cell(&row, i), '.', &value);
        bool comma = lab_numeral_read(lab_record_cell(&row, i), ',', &value);
        self->shows_decimal_point |= point && !comma;
        self->shows_decimal_comma |= comma && !point;
    }
    self->rows = hc_grow(self->rows, self->row_count, sizeof *self->rows);
    self->rows[self->row_count++] = row;
}

/* A row may start with a spreadsheet's error, such as #DIV/0! or #N/A, and must not be lost. */
static bool is_comment(const lab_cursor *place)
{
    size_t length = strspn(place->at, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?");
    return *place->at == '#' && (length < strlen("#N/A") || place->at[length] != place->separator);
}

static bool read_rows(lab_csv *self, lab_cursor *place, hc_error *error)
{
    self->separator = place->separator;
    lab_record header = lab_record_cut(place);
    if (place->open_quote || header.count > LAB_MAX_CSV_COLUMNS) {
        return hc_error_set(error, "%s:%zu: a quote is never closed", self->path, header.line);
    }
    self->header = header;
    while (*place->at) {
        if (is_comment(place)) {
            place->at += strcspn(place->at, "\n");
        }
        lab_record row = lab_record_cut(place);
        if (place->open_quote) {
            return hc_error_set(error, "%s:%zu: a quote is never closed", self->path, row.line);
        }
        if (row.count > header.count) {
            return hc_error_set(error,
                                "%s:%zu: %zu values under %zu headings; if numbers hold commas, "
                                "quote them or part the columns with semicolons",
                                self->path, row.line, row.count, header.count);
        }
        if (row.count > 0 && !repeats_header(self, &row)) {
            add_row(self, row);
        }
    }
    return self->row_count > 0 ||
           hc_error_set(error, "%s:%zu: no rows follow the header", self->path, header.line);
}

/* A copy in which every line ends with a line feed alone. */
static char *with_plain_lines(const char *bytes, size_t length)
{
    char *text = hc_allocate(length + 1, 1);
    for (size_t i = 0, count = 0; i < length; i++) {
        if (bytes[i] != '\n' || i == 0 || bytes[i - 1] != '\r') {
            text[count++] = (char)(bytes[i] == '\r' ? '\n' : bytes[i]);
        }
    }
    return text;
}

static bool read_table(lab_csv *self, const char *names, hc_error *error)
{
    char *text = self->text;
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    size_t score = 0;
    lab_cursor place = find_header(text, ",;\t|", names, &score);
    score++;
    lab_cursor spaced = find_header(text, " ", names, &score);
    place = spaced.at ? spaced : place;
    if (!place.at) {
        return hc_error_set(error,
                            "%s: no header; a line above the numbers must name their "
                            "columns, from among %s",
                            self->path, names);
    }
    return read_rows(self, &place, error);
}

lab_csv *lab_csv_parse(const char *path, const char *bytes, size_t length, const char *names,
                       hc_error *error)
{
    if (length > LAB_MAX_CSV_BYTES) {
        hc_error_set(error, "%s: larger than the limit of %d MiB", path, LAB_MAX_CSV_BYTES >> 20);
        return NULL;
    }
    if (memchr(bytes, '\0', length)) {
        hc_error_set(error, "%s: this is UTF-16 or a workbook; save it as CSV in UTF-8", path);
        return NULL;
    }
    lab_csv *self = hc_allocate(1, sizeof *self);
    self->path = hc_format("%s", path);
    self->text = with_plain_lines(bytes, length);
    if (!read_table(self, names, error)) {
        lab_csv_destroy(self);
        return NULL;
    }
    return self;
}

lab_csv *lab_csv_load(const char *path, const char *names, hc_error *error)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    char *bytes = hc_allocate(LAB_MAX_CSV_BYTES + 1, 1);
    size_t length = stream ? fread(bytes, 1, LAB_MAX_CSV_BYTES + 1, stream) : 0;
    lab_csv *self = NULL;
    if (!stream || ferror(stream)) {
        hc_error_set(error, "cannot read %s: %s", path, strerror(errno));
    } else {
        self = lab_csv_parse(path, bytes, length, names, error);
    }
    if (stream && stream != stdin) {
        fclose(stream);
    }
    free(bytes);
    return self;
}

size_t lab_csv_rows(const lab_csv *self)
{
    return self->row_count;
}

int lab_csv_column(const lab_csv *self, const char *names, hc_error *error)
{
    size_t matches;
    int column = find(&self->header, names, &matches);
    if (column < 0 && error) {
        char *present = NULL;
        for (size_t i = 0; i < self->header.count; i++) {
            lab_append(&present, "%s'%s'", i ? ", " : "", lab_record_cell(&self->header, i));
        }
        hc_error_set(error, "%s:%zu: no column is named %s; the header has %s", self->path,
                     self->header.line, names, present);
        free(present);
    }
    return column;
}

const char *lab_csv_text(const lab_csv *self, size_t row, int column)
{
    return lab_record_cell(&self->rows[row], (size_t)column);
}

/* For a number such as 1.024 that reads both ways: '.', ',' or 0 if the file does not tell. */
static char decimal_mark(const lab_csv *self, const char *text)
{
    if (self->shows_decimal_point != self->shows_decimal_comma) {
        return self->shows_decimal_point ? '.' : ',';
    }
    return self->separator == ';' || self->shows_decimal_comma || strchr(text, ',') ? '\0' : '.';
}

bool lab_csv_number(const lab_csv *self, size_t row, int column, double *out, hc_error *error)
{
    const char *text = lab_csv_text(self, row, column);
    const char *name = lab_record_cell(&self->header, (size_t)column);
    size_t line = lab_csv_line(self, row);
    double with_point = 0;
    double with_comma = 0;
    bool point = lab_numeral_read(text, '.', &with_point);
    bool comma = lab_numeral_read(text, ',', &with_comma);
    if (!point && !comma) {
        return hc_error_set(error,
                            "%s:%zu: '%s' under '%s' is not a number; correct or remove "
                            "the row",
                            self->path, line, text, name);
    }
    if (point && comma && with_point != with_comma) {
        char mark = decimal_mark(self, text);
        if (!mark) {
            return hc_error_set(error,
                                "%s:%zu: '%s' under '%s' could be %g or %g; write it with "
                                "no mark between thousands, or with a fourth decimal",
                                self->path, line, text, name, with_point, with_comma);
        }
        point = mark == '.';
    }
    *out = point ? with_point : with_comma;
    return true;
}

size_t lab_csv_line(const lab_csv *self, size_t row)
{
    return self->rows[row].line;
}

void lab_csv_destroy(lab_csv *self)
{
    if (!self) {
        return;
    }
    free(self->rows);
    free(self->text);
    free(self->path);
    free(self);
}
