/* A fixed-form Fortran file as a list of statements, which can be changed and written out again.
 *
 * Blanks mean nothing in this form, so a statement is kept without them, in capitals. Each of its
 * characters remembers its line. Statements that nobody changes are written as they were read. */
#ifndef NXCC_MEND_FORTRAN_SOURCE_H
#define NXCC_MEND_FORTRAN_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

#include "apps/nxcc/words.h"

typedef struct {
    size_t columns; /* 0 for no limit */
    bool debug_lines_are_code;
    bool backslash_escapes;          /* even a quote */
    nxcc_words folders;              /* where INCLUDE looks */
    char *(*read)(const char *path); /* null if there is no such file */
} fortran_dialect;

typedef struct {
    const char *file;
    long number;
    const char *text;
} fortran_line;

typedef struct fortran_statement {
    struct fortran_statement *next;
    long label;      /* 0 for none */
    char *text;      /* empty once the statement is deleted */
    char *code;      /* the same, with an apostrophe for each character of a string or Hollerith */
    size_t *origins; /* the line of each character, and of the end */
    size_t first, end; /* the lines that it stands for */
    bool is_changed;
    bool is_optional; /* it is written as a comment that begins with FORTRAN_OPTIONAL */
} fortran_statement;

typedef struct {
    fortran_dialect dialect;
    const char *name;
    fortran_line *lines; /* with those of included files in their places */
    size_t line_count;
    fortran_statement *statements;
    bool is_changed;
    bool has_escaped_quote; /* a string has no end, unless a backslash escapes a quote */
    const char *notes;      /* for the user */
} fortran_source;

/* Never fails: what it cannot understand is kept for GCC to refuse. `text` may hold line markers.
 */
fortran_source fortran_read(const char *name, const char *text, fortran_dialect dialect);

/* The text for GCC, with line markers and no INCLUDE. */
char *fortran_write(const fortran_source *self);

/* A statement of this text, which belongs to no list. */
fortran_statement fortran_parse(const fortran_source *self, const char *text);

/* Puts `text` in the place of the characters from `from` up to `to`. */
void fortran_splice(fortran_source *self, fortran_statement *statement, size_t from, size_t to,
                    const char *text);

/* Adds a statement after `previous`, on its line. */
fortran_statement *fortran_append(fortran_source *self, fortran_statement *previous,
                                  const char *text);

/* Doubles each quote that a backslash escapes, since -fbackslash does not take those. */
void fortran_respell_quotes(fortran_source *self);

const fortran_line *fortran_line_of(const fortran_source *self, const fortran_statement *statement);

void fortran_note(fortran_source *self, const fortran_statement *statement, const char *message);

/* Whether `path` names fcube.h or fnx.h. */
bool fortran_is_nx_header(const char *path);

#endif
