/* As much of Fortran's grammar as mending needs: program units, their declarations, and the
 * pieces of a statement's `code`. */
#ifndef NXCC_MEND_FORTRAN_UNIT_H
#define NXCC_MEND_FORTRAN_UNIT_H

#include "apps/nxcc/mend/fortran_source.h"

/* A main program or a routine. */
typedef struct {
    fortran_source *source;
    fortran_statement *first;
    fortran_statement *end; /* the first of the next unit, or null */
} fortran_unit;

#define FORTRAN_EACH(statement, unit)                                                              \
    for (fortran_statement *statement = (unit)->first; statement != (unit)->end;                   \
         statement = statement->next)

/* One name in a type statement. */
typedef struct {
    fortran_statement *statement;
    const char *type; /* with its size */
    const char *name;
    size_t from, to; /* its part of the statement, with any bounds and values */
    bool is_nested;  /* in a structure or an interface */
} fortran_declaration;

/* Moves on to the next unit, if there is one. Start with only `source` set. */
bool fortran_next_unit(fortran_unit *self);

/* Whether the file shows that it is Fortran 90 or later. */
bool fortran_is_modern(const fortran_source *source);

/* The name after SUBROUTINE or FUNCTION, or "". */
const char *fortran_routine_name(const fortran_unit *self);

/* In order, ending with a null name. A function's own name is among them if it has a type. */
fortran_declaration *fortran_declarations(const fortran_unit *self);

/* Adds a declaration where one may stand. */
fortran_statement *fortran_declare(const fortran_unit *self, const char *text);

/* If the statement at `at` begins with one of these words, and is no assignment, where the word
 * ends. Otherwise 0. */
size_t fortran_keyword(const char *code, size_t at, const char *words);

/* Where the statement that a logical IF governs begins; 0 for any other. */
size_t fortran_action(const char *code);

/* From `at`, the place of the first of `stops` outside parentheses, or of an unmatched ')', or of
 * the end. */
size_t fortran_find(const char *code, size_t at, const char *stops);

/* The place after the parentheses that open at `at`. */
size_t fortran_skip(const char *code, size_t at);

/* The name or number that begins at `at`, which may be empty. */
char *fortran_name(const char *code, size_t at);

/* Where the name or number that ends before `at` begins. */
size_t fortran_name_start(const char *code, size_t at);

/* Whether `name` stands as a word of its own in `code`. */
bool fortran_mentions(const char *code, const char *name);

char *fortran_slice(const char *text, size_t from, size_t to);

#endif
