#include "apps/nxcc/mend/fortran_unit.h"

#include <ctype.h>
#include <string.h>

#include "hypercube/support/memory.h"

static const char NAME_CHARACTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$";
static const char TYPES[] =
    "INTEGER REAL DOUBLEPRECISION DOUBLECOMPLEX COMPLEX LOGICAL CHARACTER BYTE";

char *fortran_slice(const char *text, size_t from, size_t to)
{
    return hc_format("%.*s", to > from ? (int)(to - from) : 0, text + from);
}

char *fortran_name(const char *code, size_t at)
{
    return fortran_slice(code, at, at + strspn(code + at, NAME_CHARACTERS));
}

size_t fortran_name_start(const char *code, size_t at)
{
    while (at > 0 && strchr(NAME_CHARACTERS, code[at - 1])) {
        at--;
    }
    return at;
}

bool fortran_mentions(const char *code, const char *name)
{
    for (const char *found = code; *name && (found = strstr(found, name)); found++) {
        size_t at = (size_t)(found - code);
        if (fortran_name_start(code, at) == at && strspn(found, NAME_CHARACTERS) == strlen(name)) {
            return true;
        }
    }
    return false;
}

size_t fortran_find(const char *code, size_t at, const char *stops)
{
    for (int depth = 0; code[at] && (depth > 0 || (code[at] != ')' && !strchr(stops, code[at])));
         at++) {
        depth += (code[at] == '(') - (code[at] == ')');
    }
    return at;
}

size_t fortran_skip(const char *code, size_t at)
{
    at = fortran_find(code, at + 1, "");
    return at + (code[at] == ')');
}

size_t fortran_keyword(const char *code, size_t at, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        if (strncmp(code + at, words, length) == 0) {
            return code[fortran_find(code, at, "=:")] == '=' ? 0 : at + length;
        }
        words += length + (words[length] == ' ');
    }
    return 0;
}

size_t fortran_action(const char *code)
{
    size_t at = strncmp(code, "IF(", 3) == 0 ? fortran_skip(code, 2) : 0;
    return isalpha((unsigned char)code[at]) ? at : 0;
}

/* How much deeper in structures, derived types and interfaces the next statement is. */
static int nesting(const char *code)
{
    size_t type = fortran_keyword(code, 0, "TYPE");
    bool defines_type =
        type && (strstr(code, "::") ? code[type] != '('
                                    : isalpha((unsigned char)code[type]) &&
                                          !code[type + strspn(code + type, NAME_CHARACTERS)]);
    if (defines_type || fortran_keyword(code, 0, "STRUCTURE INTERFACE ABSTRACTINTERFACE")) {
        return 1;
    }
    return fortran_keyword(code, 0, "ENDSTRUCTURE ENDINTERFACE ENDTYPE") ? -1 : 0;
}

bool fortran_next_unit(fortran_unit *self)
{
    self->first = self->first ? self->end : self->source->statements;
    int interfaces = 0;
    bool ended = false;
    for (self->end = self->first; self->end && !ended; self->end = self->end->next) {
        const char *code = self->end->code;
        interfaces += (fortran_keyword(code, 0, "INTERFACE ABSTRACTINTERFACE") > 0) -
                      (fortran_keyword(code, 0, "ENDINTERFACE") > 0);
        ended = interfaces <= 0 &&
                (strcmp(code, "END") == 0 ||
                 fortran_keyword(code, 0,
                                 "CONTAINS ENDPROGRAM ENDSUBROUTINE ENDFUNCTION ENDBLOCKDATA "
                                 "ENDMODULE"));
    }
    return self->first != NULL;
}

bool fortran_is_modern(const fortran_source *source)
{
    for (const fortran_statement *each = source->statements; each; each = each->next) {
        if (strstr(each->code, "::") ||
            fortran_keyword(each->code, 0, "USE MODULE CONTAINS INTERFACE ALLOCAT")) {
            return true;
        }
    }
    return false;
}

/* Where a type and its size end; 0 if there is none at `at`. */
static size_t end_of_type(const char *code, size_t at)
{
    at = fortran_keyword(code, at, TYPES);
    if (at && code[at] == '*') {
        at += 1 + strspn(code + at + 1, "0123456789");
    }
    return at && code[at] == '(' ? fortran_skip(code, at) : at;
}

/* Where the name of a routine begins, or 0. */
static size_t start_of_routine_name(const char *code)
{
    size_t at = fortran_keyword(code, 0, "RECURSIVE PURE ELEMENTAL");
    size_t type_end = end_of_type(code, at);
    return fortran_keyword(code, type_end ? type_end : at, "SUBROUTINE FUNCTION");
}

const char *fortran_routine_name(const fortran_unit *self)
{
    size_t at = start_of_routine_name(self->first->code);
    return at ? fortran_name(self->first->code, at) : "";
}

/* Initial values may stand between slashes, with commas of their own. */
static size_t end_of_entity(const char *code, size_t at)
{
    at = fortran_find(code, at, ",/=");
    if (code[at] == '/') {
        at = fortran_find(code, at + 1, "/");
    }
    return fortran_find(code, at, ",");
}

fortran_declaration *fortran_declarations(const fortran_unit *self)
{
    fortran_declaration *list = hc_grow(NULL, 0, sizeof *list);
    size_t count = 0;
    int depth = 0;
    FORTRAN_EACH(statement, self)
    {
        const char *code = statement->code;
        depth += nesting(code);
        size_t type_end = end_of_type(code, 0);
        size_t at = statement == self->first ? start_of_routine_name(code) : 0;
        const char *colons = strstr(code, "::");
        at = at ? at : colons ? (size_t)(colons - code) + 2 : type_end;
        while (type_end && code[at]) {
            size_t end = end_of_entity(code, at);
            list[count++] = (fortran_declaration){
                statement, fortran_slice(code, 0, type_end), fortran_name(code, at), at, end,
                depth > 0};
            list = hc_grow(list, count, sizeof *list);
            at = end + (code[end] != '\0');
        }
    }
    list[count] = (fortran_declaration){0};
    return list;
}

fortran_statement *fortran_declare(const fortran_unit *self, const char *text)
{
    fortran_statement *first = self->first;
    bool has_heading = start_of_routine_name(first->code) ||
                       fortran_keyword(first->code, 0, "PROGRAM BLOCKDATA MODULE");
    fortran_statement *previous = has_heading ? first : NULL;
    FORTRAN_EACH(statement, self)
    {
        if (nesting(statement->code) > 0) {
            break;
        }
        previous = fortran_keyword(statement->code, 0, "IMPLICIT USE") ? statement : previous;
    }
    if (!previous) {
        /* An empty statement takes the first place, which others point to. */
        fortran_statement *moved = hc_allocate(1, sizeof *moved);
        *moved = *first;
        first->next = moved;
        first->label = 0;
        first->end = first->first;
        fortran_splice(self->source, first, 0, strlen(first->text), "");
        previous = first;
    }
    return fortran_append(self->source, previous, text);
}
