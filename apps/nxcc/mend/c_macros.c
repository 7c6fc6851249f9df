#include "apps/nxcc/mend/c_macros.h"

#include <ctype.h>
#include <string.h>

#include "hypercube/support/memory.h"

typedef struct {
    c_token *parameters; /* up to `body`, with the commas */
    c_token *body;
    c_token *end;
} macro;

/* Makes a blank of each comment but an empty one. GCC counts a definition as one line, even where
 * it has kept a comment of several. */
static void drop_comments(c_token *token)
{
    for (const char *open = token->space;
         (open = strpbrk(open, "/\n")) && strncmp(open, "/*", 2) == 0;) {
        const char *close = strstr(open + 2, "*/");
        if (!close || strcmp(token->space, "/**/") == 0) {
            return;
        }
        open = token->space =
            hc_format("%.*s %s", (int)(open - token->space), token->space, close + 2);
    }
}

/* Finds the next definition from `self->end` on. */
static bool next_macro(macro *self)
{
    c_token *token = self->end;
    while (token->file && !(c_is(token, "#") && c_is(token + 1, "define") && token[2].file)) {
        token++;
    }
    if (!token->file) {
        return false;
    }
    self->parameters = self->body = token + 3;
    if (c_is(self->body, "(") && !*self->body->space) {
        self->body = c_partner(self->body);
        self->body += self->body->file != NULL;
    }
    for (self->end = self->body;; self->end++) {
        drop_comments(self->end);
        if (!self->end->file || strchr(self->end->space, '\n')) {
            return true;
        }
    }
}

static bool has_word(const c_token *from, const c_token *to, const char *word)
{
    while (from < to && !(c_is_word(from) && strcmp(from->text, word) == 0)) {
        from++;
    }
    return from < to;
}

static bool is_pasted(const macro *self, const c_token *token)
{
    return token > self->body && strcmp(token->space, "/**/") == 0 &&
           isalnum((unsigned char)*token->text) + c_is_word(token) > 0 &&
           isalnum((unsigned char)*token[-1].text) + c_is_word(token - 1) > 0;
}

/* The parameter that is all there is between the token's quotes, or null. */
static const char *quoted_parameter(const macro *self, const c_token *token)
{
    if (*token->text != '"' && *token->text != '\'') {
        return NULL;
    }
    const char *inside = hc_format("%.*s", (int)strlen(token->text) - 2, token->text + 1);
    return has_word(self->parameters, self->body, inside) ? inside : NULL;
}

/* The meter notes the second kind, which GCC would compile without a word. */
static bool is_old(const macro *self)
{
    for (const c_token *token = self->body; token < self->end; token++) {
        const char *parameter = quoted_parameter(self, token);
        if (is_pasted(self, token) || (parameter && !has_word(self->body, self->end, parameter))) {
            return true;
        }
    }
    return false;
}

/* "x is %d" becomes "" #x " is %d". The letter of an escape or of a conversion stays. */
static const char *string_with_parameters(const macro *self, const char *text)
{
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *whole = "";
    while (*text) {
        bool is_mark = (*text == '\\' || *text == '%') && text[1];
        size_t length = is_mark ? 2 : strspn(text, LETTERS);
        const char *piece = hc_format("%.*s", length ? (int)length : 1, text);
        bool is_parameter = has_word(self->parameters, self->body, piece);
        whole = hc_format(is_parameter ? "%s\" #%s \"" : "%s%s", whole, piece);
        text += strlen(piece);
    }
    return whole;
}

/* A character must be a constant, for a `case`, and indexing a string is none. */
static const char *character_of(const char *parameter)
{
    const char *choice = "0";
    for (int letter = '!'; letter <= '~'; letter++) {
        choice = hc_format("!__builtin_strcmp(#%s, \"\\%o\") ? %d : %s", parameter, letter, letter,
                           choice);
    }
    return hc_format("(%s)", choice);
}

static void respell(const macro *self)
{
    for (c_token *token = self->body; token < self->end; token++) {
        if (is_pasted(self, token)) {
            token->space = " ## ";
        } else if (*token->text == '"') {
            token->text = string_with_parameters(self, token->text);
        } else if (quoted_parameter(self, token)) {
            token->text = character_of(quoted_parameter(self, token));
        }
    }
}

bool c_macros_respell(c_token *first, bool is_traditional)
{
    for (macro each = {.end = first}; next_macro(&each);) {
        is_traditional |= !each.body[-1].is_system && is_old(&each);
    }
    for (macro each = {.end = first}; is_traditional && next_macro(&each);) {
        if (!each.body[-1].is_system) {
            respell(&each);
        }
    }
    return is_traditional;
}
