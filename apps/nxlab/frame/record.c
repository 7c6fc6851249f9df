#include "apps/nxlab/frame/record.h"

#include <ctype.h>
#include <string.h>

#define HARD_SPACE "\u00A0"

static char *trim(char *start, char *end)
{
    for (size_t blank = 1; blank && start < end; start += blank) {
        blank = isspace((unsigned char)*start)                           ? 1
                : end - start >= 2 && strncmp(start, HARD_SPACE, 2) == 0 ? 2
                                                                         : 0;
    }
    for (size_t blank = 1; blank && start < end; end -= blank) {
        blank = isspace((unsigned char)end[-1])                            ? 1
                : end - start >= 2 && strncmp(end - 2, HARD_SPACE, 2) == 0 ? 2
                                                                           : 0;
    }
    *end = '\0';
    return start;
}

/* Moves a quoted text to `to`, and returns its end there. */
static char *unquote(lab_cursor *self, char *to)
{
    for (self->at++; *self->at; *to++ = *self->at++) {
        if (*self->at == '"' && *++self->at != '"') {
            return to;
        }
        self->line += *self->at == '\n';
    }
    self->open_quote = true;
    return to;
}

/* Cuts out one cell, and says whether its row goes on. */
static char *next_cell(lab_cursor *self, bool *more)
{
    const char stops[] = {'\n', self->separator, self->separator == ' ' ? '\t' : '\0', '\0'};
    self->at += strspn(self->at, self->separator == '\t' ? " " : " \t");
    char *start = self->at;
    char *end = *start == '"' ? unquote(self, start) : start;
    size_t rest = strcspn(self->at, stops);
    memmove(end, self->at, rest);
    self->at += rest;
    *more = *self->at != '\0' && *self->at != '\n';
    self->line += *self->at == '\n';
    self->at += *self->at != '\0';
    return trim(start, end + rest);
}

lab_record lab_record_cut(lab_cursor *self, char *cells[LAB_MAX_CSV_COLUMNS])
{
    lab_record row = {.line = self->line, .cells = cells};
    bool more = true;
    for (size_t i = 0; more; i++) {
        char *cell = next_cell(self, &more);
        row.count = *cell ? i + 1 : row.count;
        if (i < LAB_MAX_CSV_COLUMNS) {
            cells[i] = cell;
        }
    }
    return row;
}
