#include "apps/nxlab/frame/table.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/html.h"
#include "apps/nxlab/frame/provenance.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

enum {
    GAP = 2,
    NARROWEST_FOLD = 24
};

typedef struct {
    char *plain; /* for CSV; null leaves a heading's column out */
    char *shown;
    char *link; /* these two may be null */
    char *anchor;
} cell;

/* The headings are the first row of cells. */
struct lab_table {
    lab_kind *kinds;
    size_t columns;
    cell *cells;
    size_t count;
};

static void add_cell(lab_table *self, char *plain, char *shown)
{
    for (char *c = shown; *c; c++) {
        if ((unsigned char)*c < ' ') {
            *c = ' ';
        }
    }
    self->cells = hc_reallocate(self->cells, self->count + 1, sizeof *self->cells);
    self->cells[self->count++] = (cell){plain, shown, NULL, NULL};
}

void lab_table_column(lab_table *self, lab_column column)
{
    assert(self->count == self->columns);
    self->kinds = hc_reallocate(self->kinds, self->columns + 1, sizeof *self->kinds);
    self->kinds[self->columns++] = column.kind;
    add_cell(self, column.name ? hc_format("%s", column.name) : NULL,
             hc_format("%s", column.heading ? column.heading : column.name));
}

lab_table *lab_table_create(const lab_column *columns)
{
    lab_table *self = hc_allocate(1, sizeof *self);
    for (; columns->name || columns->heading; columns++) {
        lab_table_column(self, *columns);
    }
    return self;
}

void lab_table_text(lab_table *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    add_cell(self, text, hc_format("%s", text));
}

void lab_table_link(lab_table *self, const char *format, ...)
{
    LAB_FORMAT(self->cells[self->count - 1].link, format);
}

void lab_table_anchor(lab_table *self, const char *format, ...)
{
    LAB_FORMAT(self->cells[self->count - 1].anchor, format);
}

static char *show_number(lab_kind kind, double value)
{
    switch (kind) {
    case LAB_COUNT:
        return hc_format("%.0f", value);
    case LAB_BYTES:
        return lab_bytes_text(value);
    case LAB_RATIO:
        return hc_format("%.2f", value);
    case LAB_PERCENT:
        return hc_format("%.1f%%", fabs(value) < 0.05 ? 0 : value);
    case LAB_SECONDS:
        return lab_seconds_text(value);
    default:
        return hc_format(fabs(value) >= 1e3 && fabs(value) < 1e9 ? "%.0f" : "%.4g", value);
    }
}

void lab_table_number(lab_table *self, double value)
{
    if (isfinite(value)) {
        lab_kind kind = self->kinds[self->count % self->columns];
        add_cell(self, hc_format("%.12g", value), show_number(kind, value));
    } else {
        lab_table_text(self, "%s", "");
    }
}

void lab_table_span(lab_table *self, double low, double high)
{
    lab_kind kind = self->kinds[self->count % self->columns];
    char *ends[] = {show_number(kind, low), show_number(kind, high)};
    lab_table_text(self, isnan(low) ? "" : "%s to %s", ends[0], ends[1]);
    free(ends[0]);
    free(ends[1]);
}

size_t lab_table_rows(const lab_table *self)
{
    return self->count / self->columns - 1;
}

/* The last of that name, since a user's own columns come first. `columns` if there is none. */
static size_t place_of(const lab_table *self, const char *column)
{
    for (size_t i = self->columns; i-- > 0;) {
        if (self->cells[i].plain && strcmp(self->cells[i].plain, column) == 0) {
            return i;
        }
    }
    return self->columns;
}

bool lab_table_has(const lab_table *self, const char *column)
{
    return place_of(self, column) < self->columns;
}

lab_kind lab_table_kind(const lab_table *self, const char *column)
{
    assert(lab_table_has(self, column));
    return self->kinds[place_of(self, column)];
}

const char *lab_table_cell(const lab_table *self, size_t row, const char *column)
{
    assert(lab_table_has(self, column) && row < lab_table_rows(self));
    return self->cells[(row + 1) * self->columns + place_of(self, column)].plain;
}

bool lab_table_says(const lab_table *self, size_t row, const char *column, const char *text)
{
    return strcmp(lab_table_cell(self, row, column), text) == 0;
}

double lab_table_value(const lab_table *self, size_t row, const char *column)
{
    const char *text = lab_table_cell(self, row, column);
    return *text ? strtod(text, NULL) : NAN;
}

/* Tables share their cells' texts, which are never changed or freed. */
void lab_table_join(lab_table *self, const lab_table *other, const size_t *rows, const char *after)
{
    size_t before = after ? place_of(self, after) + 1 : self->columns;
    size_t lines = self->count / self->columns;
    lab_table whole = {.columns = self->columns + other->columns};
    whole.kinds = hc_allocate(whole.columns, sizeof *whole.kinds);
    whole.cells = hc_allocate(lines * whole.columns, sizeof *whole.cells);
    for (size_t line = 0; line < lines; line++) {
        for (size_t i = 0; i < whole.columns; i++) {
            bool added = i >= before && i < before + other->columns;
            const lab_table *from = added ? other : self;
            size_t column = added ? i - before : i < before ? i : i - other->columns;
            size_t from_line = added && rows && line ? rows[line - 1] + 1 : line;
            whole.kinds[i] = from->kinds[column];
            whole.cells[whole.count++] = from->cells[from_line * from->columns + column];
        }
    }
    free(self->kinds);
    free(self->cells);
    *self = whole;
}

lab_table *lab_table_part(const lab_table *self, size_t first, size_t count)
{
    lab_table *part = hc_allocate(1, sizeof *part);
    *part = (lab_table){self->kinds, self->columns, .count = (count + 1) * self->columns};
    part->cells = hc_allocate(part->count, sizeof(cell));
    memcpy(part->cells, self->cells, self->columns * sizeof(cell));
    memcpy(part->cells + self->columns, self->cells + (first + 1) * self->columns,
           count * self->columns * sizeof(cell));
    return part;
}

void lab_table_write_csv(const lab_table *self, FILE *stream)
{
    assert(self->count % self->columns == 0);
    bool clashes = false;
    for (size_t i = 0; i < self->columns; i++) {
        clashes |= self->cells[i].plain && lab_provenance_has_column(self->cells[i].plain);
    }
    for (size_t row = 0; row < self->count; row += self->columns) {
        const char *separator = "";
        for (size_t i = 0; i < self->columns; i++) {
            if (self->cells[i].plain) {
                fputs(separator, stream);
                lab_write_csv(stream, self->cells[row + i].plain);
                separator = ",";
            }
        }
        row ? lab_provenance_end_row(stream)
            : lab_provenance_end_header(stream, clashes ? "nxlab_" : "");
    }
}

/* In characters of UTF-8. */
static size_t width_of(const char *text, size_t bytes)
{
    size_t width = 0;
    for (size_t i = 0; i < bytes; i++) {
        width += ((unsigned char)text[i] & 0xC0) != 0x80;
    }
    return width;
}

/* Each column's width for people, 0 if they do not see it. The caller frees them. */
static size_t *measure(const lab_table *self)
{
    assert(self->count % self->columns == 0);
    size_t *widths = hc_allocate(self->columns, sizeof *widths);
    for (size_t i = self->count; i-- > 0;) {
        size_t *widest = &widths[i % self->columns];
        size_t width = width_of(self->cells[i].shown, strlen(self->cells[i].shown));
        if (i < self->columns && (width == 0 || (*widest == 0 && self->count > self->columns))) {
            *widest = 0;
        } else if (width > *widest) {
            *widest = width;
        }
    }
    return widths;
}

const char **lab_table_headings(const lab_table *self)
{
    size_t *widths = measure(self);
    const char **headings = hc_allocate(self->columns + 1, sizeof *headings);
    for (size_t i = 0, count = 0; i < self->columns; i++) {
        if (widths[i] > 0) {
            headings[count++] = self->cells[i].shown;
        }
    }
    free(widths);
    return headings;
}

/* A cell has its heading, for a page that is too narrow to have columns. */
static void write_cell(const lab_table *self, size_t index, size_t width, FILE *stream)
{
    const cell *it = &self->cells[index];
    const char *kind = self->kinds[index % self->columns] != LAB_TEXT ? "n"
                       : width > NARROWEST_FOLD                       ? "long"
                                                                      : "";
    if (index < self->columns) {
        lab_html(stream, "<th class=\"%s\">%s</th>", kind, it->shown);
        return;
    }
    lab_html(stream, "<td class=\"%s\" data-of=\"%s\">", kind,
             self->cells[index % self->columns].shown);
    if (it->anchor) {
        lab_html(stream, "<span id=\"%s\"></span>", it->anchor);
    }
    if (it->link) {
        lab_html(stream, "<a href=\"%s\">%s</a></td>", it->link, it->shown);
    } else {
        lab_html(stream, "%s</td>", it->shown);
    }
}

void lab_table_write_html(const lab_table *self, FILE *stream)
{
    size_t *widths = measure(self);
    fputs("<div class=\"table\" tabindex=\"0\"><table>\n", stream);
    for (size_t row = 0; row < self->count; row += self->columns) {
        fputs("<tr>", stream);
        for (size_t i = 0; i < self->columns; i++) {
            if (widths[i] > 0) {
                write_cell(self, row + i, widths[i], stream);
            }
        }
        fputs("</tr>\n", stream);
    }
    fputs("</table></div>\n", stream);
    free(widths);
}

/* Narrows the widest columns of text until the table fits the terminal, if there is one. */
static void fit(const lab_table *self, size_t *widths)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) {
        return;
    }
    for (;;) {
        size_t total = 0;
        size_t *widest = NULL;
        for (size_t i = 0; i < self->columns; i++) {
            total += widths[i] ? widths[i] + GAP : 0;
            if (self->kinds[i] == LAB_TEXT && widths[i] > (widest ? *widest : NARROWEST_FOLD)) {
                widest = &widths[i];
            }
        }
        if (!widest || total <= (size_t)window.ws_col + GAP) {
            return;
        }
        --*widest;
    }
}

/* How many bytes of whole words fit in `width`. One word is always taken. */
static size_t fold(const char *text, size_t width)
{
    size_t taken = strcspn(text, " ");
    while (text[taken]) {
        size_t more = taken + 1 + strcspn(text + taken + 1, " ");
        if (width_of(text, more) > width) {
            break;
        }
        taken = more;
    }
    return taken;
}

/* Prints what fits of each cell, and returns whether anything is left. */
static bool print_line(const lab_table *self, const size_t *widths, const char **rests)
{
    bool more = false;
    size_t blanks = 0;
    for (size_t i = 0; i < self->columns; i++) {
        if (widths[i] == 0) {
            continue;
        }
        size_t bytes = fold(rests[i], widths[i]);
        size_t width = width_of(rests[i], bytes);
        size_t spare = width < widths[i] ? widths[i] - width : 0;
        blanks += self->kinds[i] == LAB_TEXT ? 0 : spare;
        if (bytes > 0) {
            printf("%*s%.*s", (int)blanks, "", (int)bytes, rests[i]);
            blanks = 0;
        }
        blanks += GAP + (self->kinds[i] == LAB_TEXT ? spare : 0);
        rests[i] += bytes + strspn(rests[i] + bytes, " ");
        more = more || *rests[i];
    }
    putchar('\n');
    return more;
}

void lab_table_print(const lab_table *self, bool csv)
{
    if (csv) {
        lab_table_write_csv(self, stdout);
        lab_flush();
        return;
    }
    size_t *widths = measure(self);
    const char **rests = hc_allocate(self->columns, sizeof *rests);
    fit(self, widths);
    for (size_t row = 0; row < self->count; row += self->columns) {
        for (size_t i = 0; i < self->columns; i++) {
            rests[i] = self->cells[row + i].shown;
        }
        while (print_line(self, widths, rests)) {
        }
    }
    lab_flush();
    free(rests);
    free(widths);
}
