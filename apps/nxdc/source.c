#include "apps/nxdc/source.h"

#include <search.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

void nxdc_source_free(nxdc_source *self)
{
    tdestroy(self->symbols, free);
    free(self->tokens);
    for (size_t i = 0; i < self->owned_count; i++) {
        free(self->owned[i]);
    }
    free(self->owned);
}

static void *own(nxdc_source *self, void *memory)
{
    self->owned = hc_grow(self->owned, self->owned_count, sizeof *self->owned);
    return self->owned[self->owned_count++] = memory;
}

void *nxdc_allocate(nxdc_source *self, size_t bytes)
{
    return own(self, hc_allocate(1, bytes));
}

char *nxdc_format(nxdc_source *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = hc_vformat(format, values);
    va_end(values);
    return own(self, text);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const nxdc_symbol *)left)->name, ((const nxdc_symbol *)right)->name);
}

nxdc_symbol *nxdc_intern(nxdc_source *self, const char *name, int length)
{
    nxdc_symbol *fresh = hc_allocate(1, sizeof *fresh + (size_t)length + 1);
    fresh->name = memcpy(fresh + 1, name, (size_t)length);
    nxdc_symbol **known = tsearch(fresh, &self->symbols, compare_names);
    if (*known != fresh) {
        free(fresh);
    }
    return *known;
}

__attribute__((format(printf, 4, 0))) static void report(nxdc_source *self, const nxdc_token *at,
                                                         const char *kind, const char *format,
                                                         va_list values)
{
    for (const char *c = at->file->name; *c; c++) {
        c += c[0] == '\\' && c[1];
        fputc(*c, self->diagnostics);
    }
    fprintf(self->diagnostics, ":%d: %s: ", at->line, kind);
    vfprintf(self->diagnostics, format, values);
    fputc('\n', self->diagnostics);
}

void nxdc_fail(nxdc_source *self, const nxdc_token *at, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(self, at, "error", format, values);
    va_end(values);
    longjmp(self->failure, 1);
}

void nxdc_warn(nxdc_source *self, const nxdc_token *at, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(self, at, "warning", format, values);
    va_end(values);
}

static bool spells(const nxdc_token *token, const char *text, size_t length)
{
    return length == (size_t)token->length && memcmp(token->text, text, length) == 0;
}

bool nxdc_is(const nxdc_token *token, const char *text)
{
    return spells(token, text, strlen(text));
}

bool nxdc_is_any(const nxdc_token *token, const char *texts)
{
    while (*texts) {
        size_t length = strcspn(texts, " ");
        if (spells(token, texts, length)) {
            return true;
        }
        texts += length + (texts[length] == ' ');
    }
    return false;
}

bool nxdc_means(const nxdc_token *token, nxdc_meaning meaning)
{
    return token->symbol && token->symbol->meaning == meaning;
}

bool nxdc_is_name(const nxdc_token *token)
{
    return token->symbol && token->symbol->meaning < NXDC_BASIC_TYPE;
}

bool nxdc_is_closer(const nxdc_token *token)
{
    return token->length == 0 || (token->partner && token->partner < token);
}

nxdc_token *nxdc_over(nxdc_token *token)
{
    return (token->partner && token->partner > token ? token->partner : token) + 1;
}

nxdc_token *nxdc_find(nxdc_token *token, const char *texts)
{
    while (!nxdc_is_closer(token) && !nxdc_is_any(token, texts)) {
        token = nxdc_over(token);
    }
    return token;
}

nxdc_token *nxdc_expect(nxdc_source *self, nxdc_token *token, const char *text, const char *context)
{
    if (!nxdc_is(token, text)) {
        /* What is missing belongs after the token before, which may be lines back. */
        nxdc_fail(self, token - 1, "expected '%s' %s, but found '%.*s'", text, context,
                  token->length, token->text);
    }
    return token + 1;
}
