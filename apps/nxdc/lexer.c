#include "apps/nxdc/source.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static const struct {
    nxdc_meaning meaning;
    const char *words;
} KEYWORDS[] = {
    {NXDC_BASIC_TYPE, "void char short int long float double signed unsigned _Bool _Complex "
                      "__signed__ __complex__ __int128 __auto_type __builtin_va_list _Float32 "
                      "_Float64 _Float128 _Float32x _Float64x __float128"},
    {NXDC_TAG, "struct union enum"},
    {NXDC_TYPEOF, "typeof __typeof __typeof__ _Atomic"},
    {NXDC_ATTRIBUTE, "__attribute__ __attribute _Alignas __asm__ __asm"},
    {NXDC_QUALIFIER, "const volatile restrict inline register auto _Noreturn __extension__ "
                     "__const __volatile__ __restrict __restrict__ __inline __inline__"},
    {NXDC_STORAGE, "typedef static extern _Thread_local __thread"}};

typedef struct {
    nxdc_source *source;
    const char *at;
    const char *line_start;
    int line;
    const nxdc_file *file;
} lexer;

static void declare_keywords(nxdc_source *source)
{
    for (size_t row = 0; row < sizeof KEYWORDS / sizeof *KEYWORDS; row++) {
        for (const char *word = KEYWORDS[row].words; *word; word += strspn(word, " ")) {
            int length = (int)strcspn(word, " ");
            nxdc_intern(source, word, length)->meaning = KEYWORDS[row].meaning;
            word += length;
        }
    }
}

/* Just past the closing quote, or null if the line ends first. */
static const char *after_quoted(const char *opening)
{
    for (const char *c = opening + 1; *c && *c != '\n'; c++) {
        if (*c == *opening) {
            return c + 1;
        }
        c += c[0] == '\\' && c[1] && c[1] != '\n';
    }
    return NULL;
}

/* A marker is `# LINE "FILE" FLAGS`, where flag 3 is a system header. Others are passed over. */
static void read_directive(lexer *self)
{
    const char *end = strchrnul(self->at, '\n');
    if (self->at[1] == ' ' && isdigit((unsigned char)self->at[2])) {
        char *rest = NULL;
        long line = strtol(self->at + 2, &rest, 10);
        const char *flags = strncmp(rest, " \"", 2) == 0 ? after_quoted(rest + 1) : NULL;
        if (flags) {
            nxdc_file *file = nxdc_allocate(self->source, sizeof *file);
            file->name = nxdc_format(self->source, "%.*s", (int)(flags - rest - 3), rest + 2);
            file->is_system = memchr(flags, '3', (size_t)(end - flags)) != NULL;
            self->file = file;
            self->line = (int)(line < INT_MAX / 2 ? line : INT_MAX / 2) - 1;
        }
    }
    self->at = end;
}

static void step(lexer *self)
{
    if (*self->at++ == '\n') {
        self->line++;
        self->line_start = self->at;
    }
}

/* Comments are here only if the user gave -C. */
static void skip_space(lexer *self)
{
    for (;;) {
        if (*self->at == '#' && self->at == self->line_start) {
            read_directive(self);
        } else if (strncmp(self->at, "//", 2) == 0) {
            self->at = strchrnul(self->at, '\n');
        } else if (strncmp(self->at, "/*", 2) == 0) {
            for (self->at += 2; *self->at && strncmp(self->at, "*/", 2) != 0;) {
                step(self);
            }
            self->at += *self->at ? 2 : 0;
        } else if (isspace((unsigned char)*self->at)) {
            step(self);
        } else {
            return;
        }
    }
}

/* The preprocessor writes letters outside ASCII as \U escapes. */
static bool is_word_part(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '\\';
}

static const char *after_number(const char *c)
{
    while (is_word_part(*c) || *c == '.') {
        c += strchr("eEpP", c[0]) && (c[1] == '+' || c[1] == '-') ? 2 : 1;
    }
    return c;
}

static const char *after_punctuator(const char *c)
{
    nxdc_token trial = {.text = c};
    for (trial.length = (int)strnlen(c, 3); trial.length > 1; trial.length--) {
        if (nxdc_is_any(&trial, "... <<= >>= -> ++ -- << >> <= >= == != && || "
                                "+= -= *= /= %= &= |= ^=")) {
            break;
        }
    }
    return c + trial.length;
}

static int non_ascii_bytes(const char *c)
{
    int bytes = 0;
    while (bytes < 4 && (c[bytes] & 0x80)) {
        bytes++;
    }
    return bytes;
}

static const char *after_token(nxdc_source *source, nxdc_token *token)
{
    const char *c = token->text;
    if (isdigit((unsigned char)c[*c == '.'])) {
        return after_number(c);
    }
    while (is_word_part(*c)) {
        c++;
    }
    token->length = (int)(c - token->text);
    if ((*c == '"' || *c == '\'') && (token->length == 0 || nxdc_is_any(token, "L u U u8"))) {
        const char *end = after_quoted(c);
        if (!end) {
            nxdc_fail(source, token, "the quote %c is not closed on its line", *c);
        }
        return end;
    }
    if (*c & 0x80) {
        nxdc_fail(source, token,
                  "stray character '%.*s'; retype a pasted no-break space, quote or dash in ASCII",
                  non_ascii_bytes(c), c);
    }
    if (token->length == 0) {
        return after_punctuator(c);
    }
    token->symbol = nxdc_intern(source, token->text, token->length);
    return c;
}

static nxdc_token *add_token(lexer *self)
{
    nxdc_source *source = self->source;
    source->tokens = hc_grow(source->tokens, source->token_count, sizeof *source->tokens);
    nxdc_token *token = &source->tokens[source->token_count++];
    *token = (nxdc_token){.text = self->at,
                          .line = self->line,
                          .column = (int)(self->at - self->line_start),
                          .file = self->file};
    return token;
}

static void pair(nxdc_source *source, nxdc_token *opening, nxdc_token *closing)
{
    char expected = strchr("()[]{}", *opening->text)[1];
    if (*closing->text != expected) {
        nxdc_fail(source, closing, "found '%c', but the '%c' on line %d is still open",
                  *closing->text, *opening->text, opening->line);
    }
    opening->partner = closing;
    closing->partner = opening;
}

static void pair_brackets(nxdc_source *source)
{
    nxdc_token *open[NXDC_MAX_NESTING];
    int depth = 0;
    for (nxdc_token *token = source->tokens; token->length; token++) {
        if (nxdc_is_any(token, "( [ {")) {
            if (depth == NXDC_MAX_NESTING) {
                nxdc_fail(source, token, "brackets nest more than %d deep", NXDC_MAX_NESTING);
            }
            open[depth++] = token;
        } else if (nxdc_is_any(token, ") ] }")) {
            if (depth == 0) {
                nxdc_fail(source, token, "this '%c' closes nothing", *token->text);
            }
            pair(source, open[--depth], token);
        }
    }
    if (depth > 0) {
        nxdc_fail(source, open[depth - 1], "this '%c' is never closed", *open[depth - 1]->text);
    }
}

void nxdc_lex(nxdc_source *source)
{
    static const nxdc_file UNNAMED = {"<input>", false};
    lexer self = {source, source->text, source->text, 1, &UNNAMED};
    declare_keywords(source);
    for (skip_space(&self); *self.at; skip_space(&self)) {
        nxdc_token *token = add_token(&self);
        self.at = after_token(source, token);
        token->length = (int)(self.at - token->text);
    }
    self.line -= self.at == self.line_start && self.line > 1;
    for (int i = 0; i < 3; i++) {
        add_token(&self);
    }
    pair_brackets(source);
}
