#include "apps/nxlab/frame/record.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

#define HARD_SPACE "\u00A0"

typedef struct {
    lab_cursor *cursor;
    lab_record record;
    size_t count;  /* with the empty cells */
    char *to;      /* where the next cell goes, which is never past the cursor */
    size_t strays; /* bytes there that libcsv refused */
} cutter;

/* `text` is null for an empty cell with no quotes, which is what a run of blanks is made of. */
static void take_cell(void *text, size_t bytes, void *context)
{
    cutter *self = context;
    if (!text && self->cursor->separator == ' ') {
        return;
    }
    char *start = self->to;
    char *end = start + bytes + self->strays;
    memmove(start + bytes, start, self->strays);
    memcpy(start, text ? text : "", bytes);
    while (start < end && (isspace((unsigned char)end[-1]) ||
                           (end - start > 1 && memcmp(end - 2, HARD_SPACE, 2) == 0))) {
        end -= end[-1] & 0x80 ? 2 : 1;
    }
    *end = '\0';
    while (isspace((unsigned char)*start) || strncmp(start, HARD_SPACE, 2) == 0) {
        start += *start & 0x80 ? 2 : 1;
    }
    memmove(self->to, start, (size_t)(end - start) + 1);
    self->to += end - start + 1;
    self->strays = 0;
    self->count++;
    self->record.count = start < end ? self->count : self->record.count;
}

static void take_end(int letter, void *context)
{
    (void)letter;
    ((cutter *)context)->cursor->open_quote = false;
}

/* Unless it is strict, libcsv takes `"old" run` for the start of a quoted cell, and loses rows in
 * it. So it is strict, and what it refuses goes at the end of the cell. */
lab_record lab_record_cut(lab_cursor *self)
{
    cutter cut = {self, {.line = self->line, .cells = self->at}, .to = self->at};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, (unsigned char)self->separator);
    self->open_quote = true;
    for (bool more = true; more && self->open_quote;) {
        more = *self->at != '\0';
        char letter = (char)(more ? *self->at++ : '\n');
        letter = (char)(letter == '\t' && self->separator == ' ' ? ' ' : letter);
        self->line += letter == '\n';
        if (csv_parse(&parser, &letter, 1, take_cell, take_end, &cut) == 0) {
            cut.to[cut.strays++] = letter;
        }
    }
    csv_free(&parser);
    return cut.record;
}

const char *lab_record_cell(const lab_record *self, size_t column)
{
    const char *cell = column < self->count ? self->cells : "";
    for (size_t i = 0; column < self->count && i < column; i++) {
        cell += strlen(cell) + 1;
    }
    return cell;
}
