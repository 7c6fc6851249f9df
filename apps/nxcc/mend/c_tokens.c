#include "apps/nxcc/mend/c_tokens.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || (letter & 0x80);
}

static bool lists(const char *spellings, const char *text, size_t length)
{
    while (*spellings) {
        size_t own = strcspn(spellings, " ");
        if (own == length && strncmp(spellings, text, length) == 0) {
            return true;
        }
        spellings += own + (spellings[own] == ' ');
    }
    return false;
}

static const char *end_of_token(const char *text)
{
    const char *end = text + (*text != '\0');
    if (*text == '"' || *text == '\'') {
        for (; *end && *end != *text && *end != '\n'; end++) {
            end += end[0] == '\\' && end[1];
        }
        return end + (*end == *text);
    }
    if (is_in_word(*text)) {
        bool is_number = isdigit((unsigned char)*text);
        while (is_in_word(*end) || (is_number && (*end == '.' || ((*end == '+' || *end == '-') &&
                                                                  tolower(end[-1]) == 'e')))) {
            end++;
        }
        return end;
    }
    return end + lists("++ -- -> += -= == != <= >= && || ##", text, 2);
}

/* Reads `# 12 "file" 3`, where the last number marks a system header. */
static const char *end_of_marker(const char *text, c_token *place)
{
    char *name;
    place->line = (int)strtol(text + 1, &name, 10) - 1;
    name += strspn(name, " ");
    const char *flags = *name == '"' ? end_of_token(name) : name;
    const char *end = strchrnul(flags, '\n');
    if (flags - name > 2) {
        place->file = hc_format("%.*s", (int)(flags - name - 2), name + 1);
    }
    place->is_system = memchr(flags, '3', (size_t)(end - flags));
    return end;
}

static const char *end_of_space(const char *start, const char *text, c_token *place)
{
    for (;;) {
        const char *end = text + 1;
        if (strncmp(text, "/*", 2) == 0) {
            end = strstr(text + 2, "*/");
            end = end ? end + 2 : strchr(text, '\0');
        } else if (strncmp(text, "//", 2) == 0) {
            end = strchrnul(text, '\n');
        } else if ((text == start || text[-1] == '\n') && strncmp(text, "# ", 2) == 0 &&
                   isdigit((unsigned char)text[2])) {
            end = end_of_marker(text, place);
        } else if (!isspace((unsigned char)*text)) {
            return text;
        }
        for (; text < end; text++) {
            place->line += *text == '\n';
        }
    }
}

c_token *c_tokens_read(const char *text)
{
    c_token place = {.space = "", .text = "", .file = "", .line = 1};
    c_token *tokens = hc_grow(NULL, 0, sizeof *tokens);
    tokens[0] = (c_token){.space = "", .text = ""};
    size_t count = 1;
    for (const char *next = text; place.file;) {
        const char *start = end_of_space(text, next, &place);
        place.space = hc_format("%.*s", (int)(start - next), next);
        next = end_of_token(start);
        place.text = hc_format("%.*s", (int)(next - start), start);
        place.file = *start ? place.file : NULL;
        place.braces -= *start == '}';
        tokens = hc_grow(tokens, count, sizeof *tokens);
        tokens[count++] = place;
        place.braces += *start == '{';
    }
    return tokens + 1;
}

char *c_tokens_write(const c_token *first)
{
    char *text = NULL;
    FILE *stream = open_memstream(&text, &(size_t){0});
    do {
        fprintf(stream, "%s%s", first->space, first->text);
    } while (first++->file);
    fclose(stream);
    return text;
}

bool c_is(const c_token *token, const char *spellings)
{
    return lists(spellings, token->text, strlen(token->text));
}

bool c_is_word(const c_token *token)
{
    return is_in_word(*token->text) && !isdigit((unsigned char)*token->text);
}

c_token *c_partner(c_token *bracket)
{
    int step = c_is(bracket, "( [ {") ? 1 : -1;
    for (int open = step; open != 0 && bracket->file;) {
        bracket += step;
        open += c_is(bracket, "( [ {") - c_is(bracket, ") ] }");
    }
    return bracket;
}

void c_prepend(c_token *token, const char *text)
{
    token->space = hc_format("%s%s", token->space, text);
}

void c_append(c_token *token, const char *text)
{
    token += token->file != NULL;
    token->space = hc_format("%s%s", text, token->space);
}
