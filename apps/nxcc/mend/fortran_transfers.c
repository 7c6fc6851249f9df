/* The input and output statements that came from VAX Fortran.
 *
 * What they become calls nx/fortran/mended.c and no intrinsic, as LOC and INT are common names. */
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxcc/mend/fortran_forms.h"
#include "hypercube/support/memory.h"

/* The first row that fits counts. */
static const struct {
    const char *statement;
    const char *pattern;
    const char *replacement; /* of the keyword; "" drops the specifier */
    const char *refusal;
} SPECIFIERS[] = {
    {"OPEN(", "NAME=*", "FILE=", NULL},
    {"OPEN(", "TYPE=*", "STATUS=", NULL},
    {"OPEN( INQUIRE(", "RECORDSIZE=*", "RECL=", NULL},
    {"OPEN(", "@(BLOCKSIZE|BUFFERCOUNT|EXTENDSIZE|INITIALSIZE|MAXREC)=*", "", NULL},
    {"OPEN(", "@(NOSPANBLOCKS|ORGANIZATION='SEQUENTIAL'|DISP?(OSE)='@(KEEP|SAVE)')", "", NULL},
    {"OPEN(", "DISP?(OSE)=*", NULL, "remove it, and give the file's CLOSE a STATUS="},
    {"OPEN(", "ASSOCIATEVARIABLE=*", NULL,
     "remove it, and put INQUIRE(unit, NEXTREC=variable) where the variable is used"},
    {"OPEN(", "@(RECORDTYPE|ORGANIZATION)=*", NULL,
     "remove it; for records of one length, give ACCESS='DIRECT' and RECL="},
    {"CLOSE(", "@(DISP|DISPOSE|STATUS)='SAVE'", "", NULL},
    {"CLOSE(", "DISP?(OSE)=*", "STATUS=", NULL},
};

/* Returns whether the specifier is gone. */
static bool mend_specifier(const fortran_unit *unit, fortran_statement *statement, size_t at)
{
    const char *code = statement->code;
    size_t end = fortran_find(code, at, ",");
    char *specifier = fortran_slice(statement->text, at, end);
    for (char *each = specifier; *each; each++) {
        *each = (char)(*each == '"' ? '\'' : toupper((unsigned char)*each));
    }
    size_t action = fortran_action(code);
    for (size_t row = 0; row < sizeof SPECIFIERS / sizeof *SPECIFIERS; row++) {
        const char *replacement = SPECIFIERS[row].replacement;
        if (!fortran_keyword(code, action, SPECIFIERS[row].statement) ||
            fnmatch(SPECIFIERS[row].pattern, specifier, FNM_EXTMATCH) != 0) {
            continue;
        }
        if (!replacement) {
            fortran_note(unit->source, statement,
                         hc_format("%s has no equal here: %s", specifier, SPECIFIERS[row].refusal));
        } else if (*replacement) {
            fortran_splice(unit->source, statement, at, at + strcspn(specifier, "=") + 1,
                           replacement);
        } else {
            bool is_first = code[at - 1] == '(';
            fortran_splice(unit->source, statement, at - !is_first,
                           end + (is_first && code[end] == ','), "");
        }
        return replacement && !*replacement;
    }
    return false;
}

static void mend_specifiers(const fortran_unit *unit, fortran_statement *statement, size_t at)
{
    for (at--; statement->code[at] && statement->code[at] != ')';) {
        if (!mend_specifier(unit, statement, at + 1)) {
            at = fortran_find(statement->code, at + 1, ",");
        }
    }
}

static void declare_once(const fortran_unit *unit, const char *type, const char *attribute)
{
    FORTRAN_EACH(statement, unit)
    {
        if (strcmp(statement->code, attribute) == 0) {
            return;
        }
    }
    fortran_append(unit->source, fortran_declare(unit, type), attribute);
}

static long unused_label(const fortran_unit *unit)
{
    long label = 99999;
    for (const fortran_statement *each = unit->first; each != unit->end;) {
        bool is_used = each->label == label;
        label -= is_used;
        each = is_used ? unit->first : each->next;
    }
    return label;
}

/* The loops that ended at `statement` now end after `last`. */
static void lengthen_loops(const fortran_unit *unit, const fortran_statement *statement,
                           fortran_statement *last)
{
    long label = 0;
    FORTRAN_EACH(loop, unit)
    {
        const char *code = loop->code;
        size_t digits = strncmp(code, "DO", 2) == 0 ? strspn(code + 2, "0123456789") : 0;
        bool is_loop = code[fortran_find(code, 0, ",")] == ',' || !code[fortran_find(code, 0, "=")];
        if (digits && is_loop && strtol(code + 2, NULL, 10) == statement->label) {
            if (!label) {
                label = unused_label(unit);
                fortran_append(unit->source, last, "CONTINUE")->label = label;
            }
            fortran_splice(unit->source, loop, 2, 2 + digits, hc_format("%ld", label));
        }
    }
}

/* ENCODE(count, format, buffer, ...) is a WRITE to the first characters of a buffer of any type. A
 * string is laid over the buffer, which takes a statement of its own. */
static void mend_encode(const fortran_unit *unit, fortran_statement *statement, size_t action)
{
    const char *code = statement->code;
    const char *parts[3];
    size_t at = action + strlen("ENCODE");
    for (size_t i = 0; i < 3; i++) {
        if (!code[at] || code[at] == ')') {
            return;
        }
        size_t start = at + 1;
        at = fortran_find(code, start, ",");
        parts[i] = fortran_slice(statement->text, start, at);
    }
    const char *point = hc_format("NXCUBEPLACE=NXCUBEADDRESS(%s)", parts[2]);
    const char *transfer =
        hc_format("%s(NXCUBETEXT(1:%s),%s%s", code[action] == 'E' ? "WRITE" : "READ", parts[0],
                  parts[1], statement->text + at);
    fortran_source *source = unit->source;
    fortran_splice(source, statement, action, strlen(code), action ? "THEN" : point);
    fortran_statement *last = action ? fortran_append(source, statement, point) : statement;
    last = fortran_append(source, last, transfer);
    lengthen_loops(unit, statement, action ? fortran_append(source, last, "ENDIF") : last);
    declare_once(unit, "INTEGER*8 NXCUBEADDRESS", "EXTERNALNXCUBEADDRESS");
    declare_once(unit, "CHARACTER*16777216 NXCUBETEXT", "POINTER(NXCUBEPLACE,NXCUBETEXT)");
}

/* Where the statement's format is named, or 0. */
static size_t find_format(const char *code)
{
    size_t action = fortran_action(code);
    size_t at = fortran_keyword(code, action, "READ( WRITE(");
    if (!at) {
        return fortran_keyword(code, action, "READ PRINT TYPE");
    }
    for (int place = 0;; place++, at++) {
        if (strncmp(code + at, "FMT=", 4) == 0) {
            return at + 4;
        }
        if (place == 1 && code[fortran_find(code, at, ",=")] != '=') {
            return at;
        }
        at = fortran_find(code, at, ",");
        if (code[at] != ',') {
            return 0;
        }
    }
}

/* Whether the list at `at` changes a variable of `expression`, by reading it or by looping on it.
 */
static bool changes(const char *code, size_t at, bool reads, const char *expression)
{
    for (; code[at]; at++) {
        const char *name = fortran_name(code, at);
        bool is_loop = code[at + strlen(name)] == '=';
        if (((reads || is_loop) && isalpha((unsigned char)*name) &&
             fortran_mentions(expression, name)) ||
            (code[at] == '(' && changes(code, at + 1, reads, expression))) {
            return true;
        }
        at = fortran_find(code, at, ",");
        if (is_loop || code[at] != ',') {
            break;
        }
    }
    return false;
}

/* The FORMAT statement that is named at `at`, or one that is made from the string there. */
static const fortran_statement *format_at(const fortran_unit *unit,
                                          const fortran_statement *statement, size_t at, size_t end)
{
    if (end - at > 2 && strspn(statement->code + at, "'") == end - at) {
        char *text = hc_format("FORMAT%s", fortran_slice(statement->text, at + 1, end - 1));
        for (char *quote = text; (quote = strchr(quote, statement->text[at])) && quote[1];) {
            quote++;
            memmove(quote, quote + 1, strlen(quote));
        }
        fortran_statement *made = hc_allocate(1, sizeof *made);
        *made = fortran_parse(unit->source, text);
        return made;
    }
    FORTRAN_EACH(format, unit)
    {
        if (format->label && format->label == strtol(statement->code + at, NULL, 10)) {
            return fortran_keyword(format->code, 0, "FORMAT(") ? format : NULL;
        }
    }
    return NULL;
}

/* The format becomes a string expression, with each number's digits joined in. VAX Fortran worked
 * a number out whenever it met it, so one that changes during the statement is refused. */
static bool mend_format_use(const fortran_unit *unit, fortran_statement *statement)
{
    const char *code = statement->code;
    size_t at = find_format(code);
    size_t end = fortran_find(code, at, ",");
    const fortran_statement *format = at ? format_at(unit, statement, at, end) : NULL;
    if (!format || !strchr(format->code, '<')) {
        return true;
    }
    size_t control = fortran_keyword(code, fortran_action(code), "READ( WRITE(");
    size_t list = control ? fortran_skip(code, control - 1) : end;
    bool reads = fortran_keyword(code, fortran_action(code), "READ");
    const char *text = "'";
    for (size_t i = strlen("FORMAT"); format->code[i]; i++) {
        const char *close = format->code[i] == '<' ? strchr(format->code + i, '>') : NULL;
        if (!close) {
            text = hc_format(format->text[i] == '\'' ? "%s%c'" : "%s%c", text, format->text[i]);
            continue;
        }
        const char *number = fortran_slice(format->text, i + 1, (size_t)(close - format->code));
        if (changes(code, list + (code[list] == ','), reads, number)) {
            fortran_note(unit->source, statement,
                         hc_format("this statement changes the <%s> of its own format. Split it in "
                                   "two, with ADVANCE='NO' in the first, so that the value is "
                                   "known when the second begins",
                                   number));
            return false;
        }
        text = hc_format("%s'//NXCUBEDIGITS((%s)+0.0_8)//'", text, number);
        i = (size_t)(close - format->code);
    }
    fortran_splice(unit->source, statement, at, end, hc_format("%s'", text));
    declare_once(unit, "CHARACTER*11 NXCUBEDIGITS", "EXTERNALNXCUBEDIGITS");
    return true;
}

static void mend_formats(const fortran_unit *unit)
{
    bool all = true;
    FORTRAN_EACH(statement, unit)
    {
        all &= mend_format_use(unit, statement);
    }
    FORTRAN_EACH(format, unit)
    {
        if (!fortran_keyword(format->code, 0, "FORMAT(") || !strchr(format->code, '<')) {
            continue;
        }
        bool is_needed = !all;
        FORTRAN_EACH(statement, unit)
        {
            size_t at = fortran_keyword(statement->code, fortran_action(statement->code), "ASSIGN");
            if (at && strtol(statement->code + at, NULL, 10) == format->label) {
                fortran_note(unit->source, statement,
                             "a format with <...> cannot be assigned. Give its label in the READ "
                             "or WRITE itself");
                is_needed = true;
            }
        }
        if (!is_needed) {
            fortran_splice(unit->source, format, 0, strlen(format->text), "");
        }
    }
}

void fortran_mend_transfers(const fortran_unit *unit)
{
    FORTRAN_EACH(statement, unit)
    {
        size_t action = fortran_action(statement->code);
        size_t specifiers = fortran_keyword(statement->code, action, "OPEN( CLOSE( INQUIRE(");
        size_t accepted = fortran_keyword(statement->code, action, "ACCEPT");
        if (specifiers) {
            mend_specifiers(unit, statement, specifiers);
        } else if (accepted) {
            fortran_splice(unit->source, statement, action, accepted, "READ");
        } else if (fortran_keyword(statement->code, action, "ENCODE( DECODE(")) {
            mend_encode(unit, statement, action);
        }
    }
    mend_formats(unit);
}
