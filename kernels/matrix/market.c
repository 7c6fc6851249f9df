/* The Matrix Market reader.
 *
 * A file is a banner, a line of sizes, and then one entry a line. Blank lines, and comments from
 * a '%' on, may stand anywhere after the banner. */
#include "kernels/matrix/matrix.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "hypercube/support/lines.h"

enum {
    MAX_LINE_BYTES = 1024, /* the format's own limit; comments may be longer */
    MAX_WORDS = 6,
    COMMENT = '%'
};

/* Mirror elements may differ by this fraction, as when a product such as B'AB was rounded. */
static const double SYMMETRY_TOLERANCE = 1e-14;

static const char BANNER[] = "%%MatrixMarket";
static const char BLANKS[] = " \t\v\f";

static const char BAD_LINES[][64] = {
    [HC_LINE_NOT_TEXT] = "this is not plain text; unpack it, or save it as UTF-8",
    [HC_LINE_TOO_LONG] = "the line is longer than 1024 bytes; give one entry a line"};

typedef struct {
    hc_lines lines;
    matrix_error *error;
    char *words[MAX_WORDS];
    int word_count; /* 0 at the end of the file */
    char text[MAX_LINE_BYTES + 1];

    bool coordinate;
    bool pattern;
    int mirror; /* 1 symmetric, -1 skew-symmetric, 0 general */
    int order;
    long entry_count;
    double *values;
    int *origins; /* the line that gave each element, or 0 */
} reader;

__attribute__((format(printf, 2, 3))) static bool refuse(reader *self, const char *format, ...)
{
    char *text = self->error->text;
    int used = snprintf(text, sizeof self->error->text, "%.512s:%d: ", self->lines.name,
                        self->lines.number > 0 ? self->lines.number : 1);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof self->error->text - (size_t)used, format, arguments);
    va_end(arguments);
    return false;
}

static void split_words(reader *self)
{
    char *rest = self->text;
    for (char *word = strtok_r(rest, BLANKS, &rest); word != NULL && self->word_count < MAX_WORDS;
         word = strtok_r(NULL, BLANKS, &rest)) {
        self->words[self->word_count++] = word;
    }
}

/* Moves to the next line that has words. */
static bool advance(reader *self, int comment)
{
    self->word_count = 0;
    int first;
    while (self->word_count == 0 && (first = hc_lines_getc(self->lines.stream)) != EOF) {
        self->lines.number++;
        hc_line_verdict verdict =
            hc_lines_finish(&self->lines, first, self->text, MAX_LINE_BYTES, comment);
        bool is_sound = verdict == HC_LINE_SOUND;
        if (!is_sound) {
            return refuse(self, "%s", BAD_LINES[verdict]);
        }
        split_words(self);
    }
    return !ferror(self->lines.stream) || refuse(self, "cannot read: %s", strerror(errno));
}

static bool word_is(const reader *self, int index, const char *word)
{
    return strcasecmp(self->words[index], word) == 0;
}

static bool read_banner(reader *self)
{
    if (!advance(self, 0)) {
        return false;
    }
    /* printf turns the banner's two percent signs into one, and many files come from printf. */
    if (self->word_count != 5 || !(word_is(self, 0, BANNER) || word_is(self, 0, BANNER + 1)) ||
        !word_is(self, 1, "matrix")) {
        return refuse(self,
                      "%sa Matrix Market file begins with five words such as "
                      "'%s matrix coordinate real symmetric'",
                      self->word_count == 0 ? "the file is empty; " : "", BANNER);
    }
    self->coordinate = word_is(self, 2, "coordinate");
    if (!self->coordinate && !word_is(self, 2, "array")) {
        return refuse(self, "the format is '%s'; use coordinate or array", self->words[2]);
    }
    self->pattern = self->coordinate && word_is(self, 3, "pattern");
    if (!self->pattern && !word_is(self, 3, "real") && !word_is(self, 3, "double") &&
        !word_is(self, 3, "integer")) {
        return refuse(self, "the field is '%s'; use real, integer, or pattern with coordinate",
                      self->words[3]);
    }
    if (word_is(self, 4, "symmetric") || word_is(self, 4, "hermitian")) {
        self->mirror = 1;
    } else if (word_is(self, 4, "skew-symmetric")) {
        self->mirror = -1;
    } else if (!word_is(self, 4, "general")) {
        return refuse(self, "the symmetry is '%s'; use symmetric, skew-symmetric or general",
                      self->words[4]);
    }
    return true;
}

static bool parse_whole(reader *self, int index, const char *what, long least, long most,
                        long *value)
{
    char *end;
    *value = strtol(self->words[index], &end, 10);
    if (*end != '\0' || *value < least || *value > most) {
        return refuse(self, "the %s is '%s'; it must be a whole number from %ld to %ld", what,
                      self->words[index], least, most);
    }
    return true;
}

static bool parse_value(reader *self, const char *word, double *value)
{
    char digits[MAX_LINE_BYTES + 1];
    snprintf(digits, sizeof digits, "%s", word);
    char *fortran_exponent = strpbrk(digits, "dD");
    if (fortran_exponent != NULL) {
        *fortran_exponent = 'e';
    }
    char *end;
    *value = strtod(digits, &end);
    if (*end != '\0' || strpbrk(digits, "xX") != NULL) {
        return refuse(self, "'%s' is not a number; write it as in -1.5e3 or -1.5D3", word);
    }
    return isfinite(*value) || refuse(self, "'%s' is not finite in double precision", word);
}

static bool read_sizes(reader *self)
{
    if (!advance(self, COMMENT)) {
        return false;
    }
    if (self->word_count != (self->coordinate ? 3 : 2)) {
        return refuse(self, "%s the sizes, as 'ROWS COLUMNS%s'",
                      self->word_count == 0 ? "the file ends before" : "expected",
                      self->coordinate ? " ENTRIES" : "");
    }
    long rows;
    long columns;
    if (!parse_whole(self, 0, "number of rows", 1, MATRIX_MAX_ORDER, &rows) ||
        !parse_whole(self, 1, "number of columns", 1, MATRIX_MAX_ORDER, &columns)) {
        return false;
    }
    if (rows != columns) {
        return refuse(self, "the matrix is %ld by %ld; it must be square", rows, columns);
    }
    self->order = (int)rows;
    if (self->coordinate) {
        return parse_whole(self, 2, "number of entries", 0, rows * rows, &self->entry_count);
    }
    self->entry_count = self->mirror == 0 ? rows * rows : rows * (rows + self->mirror) / 2;
    return true;
}

static bool allocate(reader *self)
{
    size_t count = (size_t)self->order * (size_t)self->order;
    self->values = calloc(count, sizeof *self->values);
    self->origins = calloc(count, sizeof *self->origins);
    return (self->values != NULL && self->origins != NULL) ||
           refuse(self, "there is no memory for a matrix of order %d", self->order);
}

static bool store(reader *self, long row, long column, double value)
{
    long place = row + column * self->order;
    long opposite = column + row * self->order;
    if (self->origins[place] != 0) {
        /* Some programs add such entries up, and others keep the last. */
        return refuse(self, "entry (%ld, %ld) was already given on line %d; keep one of them",
                      row + 1, column + 1, self->origins[place]);
    }
    self->values[place] = value;
    self->origins[place] = self->lines.number;
    if (self->mirror == 0) {
        return true;
    }
    if (self->origins[opposite] != 0 && self->values[opposite] != self->mirror * value) {
        return refuse(self,
                      "entry (%ld, %ld) and entry (%ld, %ld) on line %d lack the symmetry that "
                      "the banner declares; give the lower triangle only",
                      row + 1, column + 1, column + 1, row + 1, self->origins[opposite]);
    }
    self->values[opposite] = self->mirror * value;
    return true;
}

static bool parse_coordinate_entry(reader *self)
{
    if (self->word_count != (self->pattern ? 2 : 3)) {
        return refuse(self, "expected an entry, as 'ROW COLUMN%s'", self->pattern ? "" : " VALUE");
    }
    long row;
    long column;
    double value = 1;
    return parse_whole(self, 0, "row", 1, self->order, &row) &&
           parse_whole(self, 1, "column", 1, self->order, &column) &&
           (self->pattern || parse_value(self, self->words[2], &value)) &&
           store(self, row - 1, column - 1, value);
}

static bool parse_array_entry(reader *self, long row, long column)
{
    if (self->word_count != 1) {
        return refuse(self, "an array has one value a line, column after column");
    }
    double value;
    return parse_value(self, self->words[0], &value) && store(self, row, column, value);
}

/* An array with a symmetry holds the lower triangle, and a skew one leaves out its diagonal. */
static long first_array_row(const reader *self, long column)
{
    return self->mirror == 0 ? 0 : column + (self->mirror < 0);
}

static bool read_entries(reader *self)
{
    long column = 0;
    long row = first_array_row(self, column);
    for (long entry = 0; entry < self->entry_count; entry++) {
        if (!advance(self, COMMENT)) {
            return false;
        }
        if (self->word_count == 0) {
            return refuse(self, "the file ends after %ld of its %ld entries; is it truncated?",
                          entry, self->entry_count);
        }
        if (!(self->coordinate ? parse_coordinate_entry(self)
                               : parse_array_entry(self, row, column))) {
            return false;
        }
        if (++row >= self->order) {
            row = first_array_row(self, ++column);
        }
    }
    return advance(self, COMMENT) &&
           (self->word_count == 0 ||
            refuse(self, "there are more entries than the %ld that the banner and the sizes give",
                   self->entry_count));
}

static bool refuse_unsymmetric(reader *self, int row, int column)
{
    int place = row + column * self->order;
    int opposite = column + row * self->order;
    self->lines.number = self->origins[place];
    return refuse(self,
                  "the matrix must be symmetric, but entry (%d, %d) is %.15g and (%d, %d) is "
                  "%.15g%s",
                  row + 1, column + 1, self->values[place], column + 1, row + 1,
                  self->values[opposite],
                  self->mirror == 0 && self->origins[opposite] == 0
                      ? "; if the file holds one triangle, its banner should say 'symmetric'"
                      : "");
}

static bool make_symmetric(reader *self)
{
    for (int column = 0; column < self->order; column++) {
        for (int row = column + 1; row < self->order; row++) {
            int lower = row + column * self->order;
            int upper = column + row * self->order;
            double gap = fabs(self->values[lower] - self->values[upper]);
            if (gap > SYMMETRY_TOLERANCE * fabs(self->values[lower])) {
                return self->origins[lower] > self->origins[upper]
                           ? refuse_unsymmetric(self, row, column)
                           : refuse_unsymmetric(self, column, row);
            }
            self->values[upper] = self->values[lower];
        }
    }
    return true;
}

bool matrix_read(matrix_dense *self, FILE *stream, const char *name, matrix_kind kind,
                 matrix_error *error)
{
    reader file = {.lines = {.stream = stream, .name = name}, .error = error};
    bool read = read_banner(&file) && read_sizes(&file) && allocate(&file) && read_entries(&file) &&
                (kind == MATRIX_GENERAL || file.mirror == 1 || make_symmetric(&file));
    free(file.origins);
    if (!read) {
        free(file.values);
        return false;
    }
    *self = (matrix_dense){file.order, file.values};
    return true;
}

bool matrix_load(matrix_dense *self, const char *path, matrix_kind kind, matrix_error *error)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0) {
        return matrix_read(self, stdin, "standard input", kind, error);
    }
    FILE *stream = fopen(path, "r");
    if (stream == NULL) {
        snprintf(error->text, sizeof error->text, "cannot open %s: %s", path, strerror(errno));
        return false;
    }
    bool read = matrix_read(self, stream, path, kind, error);
    fclose(stream);
    return read;
}
