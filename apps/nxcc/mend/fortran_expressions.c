#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxcc/mend/fortran_forms.h"
#include "hypercube/support/memory.h"
#include "nx/libc/table.h"

static const char RELATIONS[] = ".EQ. .NE. .LT. .LE. .GT. .GE.";
static const char CONNECTIVES[] = ".AND. .OR. .NOT. .XOR. .EQV. .NEQV.";
static const char TRUTHS[] = ".TRUE. .FALSE.";
static const char LOGICAL_INTRINSICS[] = "BTEST LGE LGT LLE LLT";

/* These give a BOZ constant a type of their own choosing. */
static const char TAKES_BOZ[] =
    "INT REAL DBLE FLOAT CMPLX DCMPLX COMPLEX AND OR XOR IAND IOR IEOR "
    "BIAND BIOR BIEOR IIAND IIOR IIEOR JIAND JIOR JIEOR KIAND KIOR KIEOR "
    "BGE BGT BLE BLT DSHIFTL DSHIFTR MERGE_BITS";

typedef struct {
    const fortran_declaration *declarations;
    char letters[26]; /* those that IMPLICIT makes LOGICAL are set */
} scope;

static void read_implicit(scope *self, const char *code)
{
    for (const char *at = code; (at = strstr(at, "LOGICAL")); at++) {
        for (const char *letter = strchr(at, '('); letter && *letter && *letter != ')'; letter++) {
            for (int each = 'A'; each <= 'Z'; each++) {
                if (*letter == '-' ? each > letter[-1] && each < letter[1] : each == *letter) {
                    self->letters[each - 'A'] = true;
                }
            }
        }
    }
}

/* A name that has several types, as a variable and as a field may, is not known to be LOGICAL. */
static bool is_logical_name(const scope *self, const char *name, bool is_field, bool has_arguments)
{
    bool is_declared = false;
    for (const fortran_declaration *each = self->declarations; each->name; each++) {
        if (each->is_nested == is_field && strcmp(each->name, name) == 0) {
            if (strncmp(each->type, "LOGICAL", 7) != 0) {
                return false;
            }
            is_declared = true;
        }
    }
    return is_declared || (has_arguments && nx_library_lists(LOGICAL_INTRINSICS, name)) ||
           (!is_field && isupper((unsigned char)*name) && self->letters[*name - 'A']);
}

/* The length of the word between dots at `at`, if it is one of `words`; otherwise 0. */
static size_t dotted(const char *code, size_t at, const char *words)
{
    if (code[at] != '.') {
        return 0;
    }
    size_t length = strlen(fortran_name(code, at + 1)) + 2;
    return nx_library_lists(words, fortran_slice(code, at, at + length)) ? length : 0;
}

static size_t operator_length(const char *code, size_t at)
{
    return dotted(code, at, RELATIONS) + dotted(code, at, CONNECTIVES);
}

/* Where the operand that begins at `at` ends, if it holds no arithmetic. */
static size_t end_of_operand(const char *code, size_t at)
{
    if (dotted(code, at, TRUTHS)) {
        return at + dotted(code, at, TRUTHS);
    }
    at += strlen(fortran_name(code, at));
    at = code[at] == '(' ? fortran_skip(code, at) : at;
    bool has_field = code[at] == '%' || (code[at] == '.' && !operator_length(code, at) &&
                                         isalpha((unsigned char)code[at + 1]));
    return has_field ? end_of_operand(code, at + 1) : at;
}

static bool is_logical(const scope *self, const char *code, size_t at);

/* .AND. and its kin also work on integers, so they have the type of their operands. */
static bool holds_logical(const scope *self, const char *code, size_t at)
{
    bool is_term_logical = false;
    while (code[at] && code[at] != ')') {
        if (dotted(code, at, CONNECTIVES)) {
            if (!is_term_logical && !dotted(code, at, ".NOT.")) {
                return false;
            }
            at += dotted(code, at, CONNECTIVES);
            is_term_logical = false;
            continue;
        }
        is_term_logical |= dotted(code, at, RELATIONS) || strchr("<=>", code[at]);
        size_t end = operator_length(code, at) ? at : end_of_operand(code, at);
        is_term_logical |= end > at && is_logical(self, code, at);
        at = end > at ? end : at + (operator_length(code, at) ? operator_length(code, at) : 1);
    }
    return is_term_logical;
}

/* Whether the operand at `at` is known to be LOGICAL. */
static bool is_logical(const scope *self, const char *code, size_t at)
{
    if (code[at] == '(' || code[at] == '.') {
        return code[at] == '(' ? holds_logical(self, code, at + 1) : dotted(code, at, TRUTHS) > 0;
    }
    size_t end = end_of_operand(code, at);
    size_t last = at;
    for (size_t dot; (dot = fortran_find(code, last, ".%")) < end;) {
        last = dot + 1;
    }
    const char *name = fortran_name(code, last);
    return is_logical_name(self, name, last > at, code[last + strlen(name)] == '(');
}

/* .EQV. binds less tightly than .AND., and .EQ. more, so the result is put in parentheses. */
static bool mend_comparison(const scope *self, const fortran_unit *unit,
                            fortran_statement *statement, size_t left)
{
    const char *code = statement->code;
    size_t sign = end_of_operand(code, left);
    bool is_symbol = strncmp(code + sign, "==", 2) == 0 || strncmp(code + sign, "/=", 2) == 0;
    size_t right = sign + (is_symbol ? 2 : dotted(code, sign, ".EQ. .NE."));
    if (sign == left || right == sign || !is_logical(self, code, left) ||
        !is_logical(self, code, right)) {
        return false;
    }
    size_t end = end_of_operand(code, right);
    bool is_equal = code[sign] == '=' || code[sign + 1] == 'E';
    fortran_splice(unit->source, statement, end, end, ")");
    fortran_splice(unit->source, statement, sign, right, is_equal ? ".EQV." : ".NEQV.");
    fortran_splice(unit->source, statement, left, left, "(");
    return true;
}

static void mend_comparisons(const scope *self, const fortran_unit *unit,
                             fortran_statement *statement)
{
    bool may_begin = false;
    for (size_t at = 0; statement->code[at];) {
        if (may_begin) {
            mend_comparison(self, unit, statement, at);
        }
        size_t length = dotted(statement->code, at, CONNECTIVES);
        may_begin = length || strchr("(),=", statement->code[at]);
        at += length ? length : 1;
    }
}

/* Z'FF' and 'FF'Z, with B, O or X too. They become decimal, since a program may have its own INT.
 */
static void mend_boz(const fortran_unit *unit, fortran_statement *statement, size_t at, size_t end)
{
    const char *code = statement->code;
    size_t letter = code[at] == '\'' ? end - 1 : at;
    if (end - at < 4 || !strchr("BOXZ", code[letter]) ||
        strspn(code + at + (letter == at), "'") != end - at - 1) {
        return;
    }
    char *rest;
    int base = code[letter] == 'B' ? 2 : code[letter] == 'O' ? 8 : 16;
    unsigned long long value = strtoull(statement->text + at + (letter == at) + 1, &rest, base);
    if (rest == statement->text + end - 1 - (letter != at)) {
        fortran_splice(unit->source, statement, at, end,
                       hc_format(value >> 32 ? "%llu_8" : "%llu", value));
    }
}

static void mend_arguments(const fortran_unit *unit, fortran_statement *statement)
{
    for (size_t open = 0; statement->code[open]; open++) {
        size_t start =
            statement->code[open] == '(' ? fortran_name_start(statement->code, open) : open;
        if (start == open || nx_library_lists(TAKES_BOZ, fortran_name(statement->code, start))) {
            continue;
        }
        for (size_t at = open; statement->code[at] && statement->code[at] != ')';) {
            mend_boz(unit, statement, at + 1, fortran_find(statement->code, at + 1, ","));
            at = fortran_find(statement->code, at + 1, ",");
        }
    }
}

void fortran_mend_expressions(const fortran_unit *unit)
{
    scope names = {.declarations = fortran_declarations(unit)};
    FORTRAN_EACH(statement, unit)
    {
        /* A module or a host may declare what would otherwise have an implicit type. */
        if (fortran_keyword(statement->code, 0, "IMPLICIT") && !fortran_is_modern(unit->source)) {
            read_implicit(&names, statement->code);
        } else if (!fortran_keyword(statement->code, 0, "FORMAT( DATA")) {
            mend_comparisons(&names, unit, statement);
            mend_arguments(unit, statement);
        }
    }
}
