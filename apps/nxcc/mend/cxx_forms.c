#include "apps/nxcc/mend/cxx_forms.h"

#include <string.h>

static const char STREAMS[] = "ios istream ostream iostream streambuf ifstream ofstream fstream";

/* The token after `token`, or after all that its bracket holds. The end of the list stays put. */
static c_token *after(c_token *token)
{
    token = c_is(token, "( [ {") ? c_partner(token) : token;
    return token + (token->file != NULL);
}

/* The next `;` at this depth, or the bracket that ends the search. */
static c_token *semicolon_from(c_token *token)
{
    while (token->file && !c_is(token, "; ) ] }")) {
        token = after(token);
    }
    return token;
}

static c_token *end_of_block(c_token *token)
{
    while (token->file && !c_is(token, ") ] }")) {
        token = after(token);
    }
    return token;
}

static c_token *after_statement(c_token *token)
{
    while (c_is(token, "for while switch if")) {
        bool may_have_else = c_is(token, "if");
        token = after(token + 1);
        if (may_have_else) {
            token = after_statement(token);
            if (!c_is(token, "else")) {
                return token;
            }
            token++;
        }
    }
    if (c_is(token, "{")) {
        return after(token);
    }
    return after(semicolon_from(c_is(token, "do") ? after_statement(token + 1) : token));
}

static bool follows_type(const c_token *name)
{
    return c_is_word(name - 1) && !c_is(name - 1, "return else do delete case throw sizeof");
}

/* Whether code from `token` to `end` uses the name, other than for a variable of its own. */
static bool is_used(const char *name, c_token *token, const c_token *end)
{
    for (; token < end; token++) {
        if (strcmp(token->text, name) != 0 || c_is(token - 1, ". ->")) {
            continue;
        }
        if (!follows_type(token)) {
            return true;
        }
        token = end_of_block(token);
        token = c_is(token, ")") ? after_statement(token + 1) - 1 : token;
    }
    return false;
}

/* Whether a variable that the `for` declares is used after the loop. */
static bool outlives_loop(c_token *loop, const c_token *semicolon)
{
    c_token *rest = after_statement(loop);
    bool in_initializer = false;
    for (c_token *token = loop + 3; token < semicolon; token = after(token)) {
        in_initializer = c_is(token, "=") || (in_initializer && !c_is(token, ","));
        if (!in_initializer && c_is_word(token) && c_is(token + 1, "= , ; ( [") &&
            is_used(token->text, rest, end_of_block(rest))) {
            return true;
        }
    }
    return false;
}

/* A variable of a `for` lasted to the end of the block around it. So `for (int i = 0; ...` becomes
 * `{ int i = 0; for (; ...`, and the new block ends with the old. That unpairs the loop's
 * brackets, which no later loop looks back at. */
static void widen_scope(c_token *loop)
{
    if (!c_is(loop + 1, "(") || !c_is(loop - 1, "; { } :")) {
        return;
    }
    c_token *semicolon = semicolon_from(loop + 2);
    if (c_is(semicolon, ";") && outlives_loop(loop, semicolon)) {
        c_prepend(end_of_block(loop), "}");
        loop->text = "{  ";
        loop[1].text = " ";
        c_append(semicolon, "for (;");
    }
}

static bool declares_stream(const c_token *token)
{
    return !token->is_system && c_is(token, "class") && c_is(token + 1, STREAMS) &&
           !c_is(token + 2, "{ :");
}

bool cxx_forms_declare_streams(const c_token *unit)
{
    while (unit->file && !declares_stream(unit)) {
        unit++;
    }
    return unit->file;
}

/* As in `const size = 10;`. */
static bool lacks_type(const c_token *token)
{
    return c_is(token, "const static extern register") && c_is_word(token + 1) &&
           !c_is(token + 1, "operator") && c_is(token + 2, "; = , [") &&
           (c_is(token - 1, "; { } static extern") || !token[-1].file);
}

/* As in `const operator T *() const`, where the first word qualifies nothing. */
static bool qualifies_conversion(const c_token *token)
{
    return c_is(token, "const") && c_is(token + 1, "operator") && c_is_word(token + 2) &&
           c_is(token - 1, "; { } : inline virtual");
}

static bool spells(const c_token *token, const char *const *words)
{
    while (*words && strcmp(token->text, *words) == 0) {
        token++;
        words++;
    }
    return !*words;
}

void cxx_forms_mend(c_token *unit)
{
    static const char *const ONLY_IF_THERE[] = {"in", "|", "ios", ":", ":", "nocreate", NULL};
    for (c_token *token = unit; token->file; token++) {
        if (token->is_system) {
            continue;
        }
        if (c_is(token, "for")) {
            widen_scope(token);
        } else if (declares_stream(token)) {
            /* The name is now a typedef's. */
            token->text = "     ";
            token[1].text = c_is(token + 2, ";") && !c_is(token - 1, "friend") ? "" : token[1].text;
        } else if (lacks_type(token)) {
            c_append(token, " int");
        } else if (qualifies_conversion(token)) {
            token->text = "     ";
        } else if (spells(token, ONLY_IF_THERE)) {
            token[5].text = "in";
        }
    }
}
