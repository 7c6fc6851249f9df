#include "apps/nxcc/mend/fortran_source.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "apps/nxcc/intrinsics.h"
#include "hypercube/support/memory.h"

enum {
    MARGIN = 6, /* columns for the label and the mark of continuation */
    DEEPEST_INCLUDE = 12,
    MOST_LINES = 2000000
};

/* Characters, and the line of each. */
typedef struct {
    char *text;
    size_t *origins;
    size_t length;
} passage;

static void add(passage *self, char character, size_t origin)
{
    self->text = hc_grow(self->text, self->length, 1);
    self->origins = hc_grow(self->origins, self->length, sizeof *self->origins);
    self->text[self->length] = character;
    self->origins[self->length++] = origin;
}

/* If an H after `code` begins a Hollerith constant, its length. The 8 of REAL*8 H is no count, nor
 * is the label of DO 10 H. */
static size_t hollerith_length(const char *code, size_t length)
{
    size_t start = length;
    while (start > 0 && isdigit((unsigned char)code[start - 1])) {
        start--;
    }
    if (start == 0 || start == length) {
        return 0;
    }
    char before = code[start - 1];
    bool counts = strchr("(,=/.'+-", before) || (before == '*' && strchr(code, '/')) ||
                  (strncmp(code, "FORMAT(", 7) == 0 && strchr("X):$>", before));
    return counts ? strtoul(code + start, NULL, 10) : 0;
}

/* Where the string that opens at `at` ends; beyond the text if it never does. */
static size_t end_of_string(const char *text, size_t at, bool escapes)
{
    char quote = text[at++];
    while (text[at] && text[at] != quote) {
        at += escapes && text[at] == '\\' && text[at + 1] ? 2 : 1;
    }
    return at + 1;
}

/* Drops blanks and comments from `raw`, which ends with a zero. Returns whether its strings end. */
static bool squeeze(fortran_statement *self, const passage *raw, bool escapes)
{
    self->text = hc_allocate(raw->length, 1);
    self->code = hc_allocate(raw->length, 1);
    self->origins = hc_allocate(raw->length, sizeof *self->origins);
    size_t length = 0;
    size_t literal_end = 0;
    for (size_t at = 0; raw->text[at]; at++) {
        char character = raw->text[at];
        if (at >= literal_end) {
            character = (char)toupper((unsigned char)character);
            size_t count = character == 'H' ? hollerith_length(self->code, length) : 0;
            if (character == '\'' || character == '"') {
                literal_end = end_of_string(raw->text, at, escapes);
            } else if (count > 0 && count < raw->length) {
                literal_end = at + 1 + count;
            } else if (character == '!') {
                while (raw->text[at + 1] && raw->origins[at + 1] == raw->origins[at]) {
                    at++;
                }
                continue;
            } else if (isspace((unsigned char)character)) {
                continue;
            }
        }
        self->text[length] = character;
        self->code[length] = (char)(at < literal_end ? '\'' : character);
        self->origins[length++] = raw->origins[at];
    }
    self->origins[length] = length ? self->origins[length - 1] : raw->origins[0];
    return literal_end < raw->length;
}

static void add_text(passage *self, const char *text, size_t origin)
{
    for (; *text; text++) {
        add(self, *text, origin);
    }
}

fortran_statement fortran_parse(const fortran_source *self, const char *text)
{
    passage raw = {0};
    add_text(&raw, text, 0);
    add(&raw, '\0', 0);
    fortran_statement statement = {0};
    squeeze(&statement, &raw, self->dialect.backslash_escapes);
    return statement;
}

void fortran_splice(fortran_source *self, fortran_statement *statement, size_t from, size_t to,
                    const char *text)
{
    passage raw = {0};
    for (size_t at = 0; at < from; at++) {
        add(&raw, statement->text[at], statement->origins[at]);
    }
    add_text(&raw, text, statement->origins[from]);
    for (size_t at = to; at == to || statement->text[at - 1]; at++) {
        add(&raw, statement->text[at], statement->origins[at]);
    }
    squeeze(statement, &raw, self->dialect.backslash_escapes);
    self->is_changed = statement->is_changed = true;
}

fortran_statement *fortran_append(fortran_source *self, fortran_statement *previous,
                                  const char *text)
{
    fortran_statement *statement = hc_allocate(1, sizeof *statement);
    *statement = *previous;
    statement->label = 0;
    statement->first = previous->end;
    statement->is_optional = false;
    fortran_splice(self, statement, 0, strlen(statement->text), text);
    return previous->next = statement;
}

void fortran_respell_quotes(fortran_source *self)
{
    for (fortran_statement *each = self->statements; each; each = each->next) {
        char quote = '\0';
        for (size_t at = 0; each->text[at]; at++) {
            quote = (char)(each->code[at] != '\'' ? '\0' : quote ? quote : each->text[at]);
            if (quote && each->text[at] == '\\' && each->text[at + 1] &&
                each->text[++at] == quote) {
                fortran_splice(self, each, at - 1, at, hc_format("%c", quote));
            }
        }
    }
}

const fortran_line *fortran_line_of(const fortran_source *self, const fortran_statement *statement)
{
    return &self->lines[statement->origins[0]];
}

void fortran_note(fortran_source *self, const fortran_statement *statement, const char *message)
{
    const fortran_line *line = fortran_line_of(self, statement);
    self->notes = hc_format("%s%s:%ld: %s\n", self->notes, line->file, line->number, message);
}

bool fortran_is_nx_header(const char *path)
{
    return strcmp(basename(path), "fcube.h") == 0 || strcmp(basename(path), "fnx.h") == 0;
}

/* The line as on a card: a tab in the margin is filled out, and what lies beyond the last column
 * is gone. Null for a comment. */
static char *card_of(const fortran_dialect *dialect, const char *line)
{
    char *card = hc_format("%-*s", MARGIN, line);
    size_t tab = strcspn(line, "\t");
    if (tab < MARGIN && line[tab]) {
        bool continues = line[tab + 1] >= '1' && line[tab + 1] <= '9';
        card = hc_format("%-*.*s%s", MARGIN - continues, (int)tab, line, line + tab + 1);
    }
    if (dialect->columns) {
        card = hc_format("%-*.*s", (int)dialect->columns, (int)dialect->columns, card);
    }
    if (dialect->debug_lines_are_code && strchr("Dd", *card)) {
        *card = ' ';
    }
    size_t indent = strspn(card, " \t\f");
    bool is_comment =
        strchr("CcDd*", *card) || !card[indent] || (card[indent] == '!' && indent != MARGIN - 1);
    return is_comment ? NULL : card;
}

/* The name in an INCLUDE line, or null. The line may begin in any column. */
static char *included_name(const fortran_source *self, const char *card)
{
    fortran_statement line = fortran_parse(self, card);
    size_t length = strlen(line.code);
    if (strncmp(line.code, "INCLUDE''", 9) != 0 || strspn(line.code + 7, "'") != length - 7 ||
        line.text[7] != line.text[length - 1]) {
        return NULL;
    }
    return hc_format("%.*s", (int)length - 9, line.text + 8);
}

static char *read_included(const fortran_dialect *dialect, const char *name)
{
    char *text = *name == '/' ? dialect->read(name) : NULL;
    for (size_t i = 0; !text && *name != '/' && i < dialect->folders.count; i++) {
        text = dialect->read(hc_format("%s/%s", dialect->folders.items[i], name));
    }
    return text;
}

/* Tries the name without VAX's /LIST, and NX's headers without the folder that they had. */
static char *find_included(fortran_source *self, char **name)
{
    char *text = read_included(&self->dialect, *name);
    char *slash = strrchr(*name, '/');
    if (text || !slash) {
        return text;
    }
    if (strcasecmp(slash, "/LIST") == 0 || strcasecmp(slash, "/NOLIST") == 0) {
        *slash = '\0';
    } else if (fortran_is_nx_header(*name)) {
        *name = slash + 1;
    } else {
        return NULL;
    }
    text = find_included(self, name);
    self->is_changed |= text != NULL;
    return text;
}

/* Follows a line such as # 12 "file". Names stay as the preprocessor spelt them. */
static void read_marker(const char *text, fortran_line *place)
{
    char *name;
    long number = strtol(text + 1, &name, 10);
    if (name[0] == ' ' && name[1] == '"' && number >= 0 && number < 1000000000) {
        place->number = number - 1;
        place->file = hc_format("%.*s", (int)end_of_string(name, 1, true) - 3, name + 2);
    }
}

static const char *quoted(const char *name)
{
    size_t plain = strcspn(name, "\\\"");
    return name[plain]
               ? hc_format("%.*s\\%c%s", (int)plain, name, name[plain], quoted(name + plain + 1))
               : name;
}

static void read_lines(fortran_source *self, const char *name, const char *text, int depth)
{
    fortran_line line = {.file = quoted(name)};
    char *rest = hc_format("%s", strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text);
    for (char *next; (next = strsep(&rest, "\n"));) {
        next[strcspn(next, "\r")] = '\0';
        line.text = next;
        line.number++;
        if (*next == '#') {
            read_marker(next, &line);
            continue;
        }
        const char *card = card_of(&self->dialect, next);
        bool may_include = card && depth < DEEPEST_INCLUDE && self->line_count < MOST_LINES;
        char *included = may_include ? included_name(self, card) : NULL;
        const char *contents = included ? find_included(self, &included) : NULL;
        if (contents) {
            read_lines(self, included, contents, depth + 1);
        } else if (card || strchr(next, '$')) { /* C$OMP and !GCC$ are more than comments */
            self->lines = hc_grow(self->lines, self->line_count, sizeof line);
            self->lines[self->line_count++] = line;
        }
    }
}

/* The statement that begins on the line `first`. */
static fortran_statement *read_statement(fortran_source *self, size_t first)
{
    fortran_statement *statement = hc_allocate(1, sizeof *statement);
    statement->first = first;
    passage raw = {0};
    for (size_t line = first; line < self->line_count; line++) {
        const char *card = card_of(&self->dialect, self->lines[line].text);
        if (!card) {
            continue;
        }
        if (line > first && strchr(" 0", card[MARGIN - 1])) {
            break;
        }
        for (size_t i = 0; line == first && i < MARGIN - 1; i++) {
            if (isdigit((unsigned char)card[i])) {
                statement->label = 10 * statement->label + card[i] - '0';
            }
        }
        add_text(&raw, card + MARGIN, line);
        statement->end = line + 1;
    }
    add(&raw, '\0', first);
    bool strings_end = squeeze(statement, &raw, self->dialect.backslash_escapes);
    self->has_escaped_quote |= !strings_end && strstr(raw.text, "\\'");
    return statement;
}

fortran_source fortran_read(const char *name, const char *text, fortran_dialect dialect)
{
    fortran_source self = {.dialect = dialect, .name = name, .notes = ""};
    read_lines(&self, name, text, 0);
    fortran_statement **last = &self.statements;
    for (size_t line = 0; line < self.line_count;) {
        if (card_of(&dialect, self.lines[line].text)) {
            *last = read_statement(&self, line);
            line = (*last)->end;
            last = &(*last)->next;
        } else {
            line++;
        }
    }
    return self;
}

typedef struct {
    FILE *stream;
    fortran_line last;
} writer;

static void start_line(writer *self, const fortran_line *line)
{
    if (line->file != self->last.file || line->number != self->last.number + 1) {
        fprintf(self->stream, "\n# %ld \"%s\"", line->number, line->file);
    }
    fputc('\n', self->stream);
    self->last = *line;
}

/* A short line would put blanks in a string, so strings are broken only at the last column. */
static void write_statement(writer *self, const fortran_source *source,
                            const fortran_statement *statement)
{
    size_t column = 0;
    for (size_t at = 0; statement->text[at]; at++) {
        bool moves_on = at > 0 && statement->origins[at] != statement->origins[at - 1] &&
                        (statement->code[at] != '\'' || statement->code[at - 1] != '\'');
        if (at == 0 || moves_on || column == source->dialect.columns) {
            start_line(self, &source->lines[statement->origins[at]]);
            if (at > 0 || statement->is_optional) {
                fputs(at > 0 ? "     &" : FORTRAN_OPTIONAL, self->stream);
            } else {
                fprintf(self->stream, "%5.0ld ", statement->label);
            }
            column = MARGIN;
        }
        fputc(statement->text[at], self->stream);
        column++;
    }
}

static void copy_lines(writer *self, const fortran_source *source, size_t from, size_t to)
{
    for (size_t line = from; line < to; line++) {
        start_line(self, &source->lines[line]);
        fputs(source->lines[line].text, self->stream);
    }
}

char *fortran_write(const fortran_source *self)
{
    char *text = NULL;
    size_t length;
    writer out = {.stream = open_memstream(&text, &length)};
    fprintf(out.stream, "# 1 \"%s\"", quoted(self->name));
    size_t done = 0;
    for (const fortran_statement *each = self->statements; each; each = each->next) {
        copy_lines(&out, self, done, each->is_changed ? each->first : each->end);
        if (each->is_changed) {
            write_statement(&out, self, each);
        }
        done = each->end;
    }
    copy_lines(&out, self, done, self->line_count);
    fputc('\n', out.stream);
    fclose(out.stream);
    return text;
}
