#include "apps/nxdc/declaration.h"

static bool names_type(const nxdc_token *token)
{
    return nxdc_means(token, NXDC_TYPE) || nxdc_means(token, NXDC_READONLY_TYPE);
}

bool nxdc_starts_declaration(const nxdc_token *token)
{
    while (nxdc_is(token, "__extension__")) {
        token++;
    }
    return names_type(token) ||
           (token->symbol && !nxdc_is_name(token) && !nxdc_is_any(token, "__asm __asm__"));
}

static nxdc_token *after_arguments(nxdc_token *keyword)
{
    return nxdc_is(keyword + 1, "(") ? nxdc_over(keyword + 1) : keyword + 1;
}

nxdc_token *nxdc_after_attributes(nxdc_token *token)
{
    while (nxdc_means(token, NXDC_ATTRIBUTE)) {
        token = after_arguments(token);
    }
    return token;
}

nxdc_token *nxdc_after_tagged_type(nxdc_token *keyword)
{
    nxdc_token *token = nxdc_after_attributes(keyword + 1);
    token += nxdc_is_name(token);
    return nxdc_is(token, "{") ? nxdc_over(token) : token;
}

/* A name that another follows is taken for a type even if unknown, as a misspelt one would be. */
static bool is_type_here(const nxdc_token *token)
{
    return names_type(token) ||
           (nxdc_is_name(token) && (nxdc_is_name(token + 1) || nxdc_is(token + 1, "*")));
}

nxdc_specifiers nxdc_read_specifiers(nxdc_token *first)
{
    nxdc_specifiers self = {.first = first, .end = first};
    for (bool has_type = false;;) {
        nxdc_token *token = self.end = nxdc_after_attributes(self.end);
        if (nxdc_means(token, NXDC_QUALIFIER) || nxdc_means(token, NXDC_STORAGE)) {
            self.has_storage |= nxdc_means(token, NXDC_STORAGE);
            self.is_typedef |= nxdc_is(token, "typedef");
            self.is_const |= nxdc_is(token, "const");
            self.end++;
            continue;
        }
        if (nxdc_means(token, NXDC_TAG)) {
            self.end = nxdc_after_tagged_type(token);
        } else if (nxdc_means(token, NXDC_TYPEOF)) {
            self.end = after_arguments(token);
        } else if (nxdc_means(token, NXDC_BASIC_TYPE) || (!has_type && is_type_here(token))) {
            self.is_readonly |= nxdc_means(token, NXDC_READONLY_TYPE);
            self.end++;
        } else {
            return self;
        }
        has_type |= !nxdc_is(token, "_Atomic") || nxdc_is(token + 1, "(");
    }
}

bool nxdc_next_declarator(nxdc_declarator *self, const nxdc_specifiers *specifiers)
{
    if (self->end ? !nxdc_is(self->end, ",") : nxdc_is(specifiers->end, ";")) {
        return false;
    }
    *self = (nxdc_declarator){.first = self->end ? self->end + 1 : specifiers->end};
    nxdc_token *token = nxdc_after_attributes(self->first);
    while (nxdc_is_any(token, "* (") || nxdc_means(token, NXDC_QUALIFIER)) {
        self->is_pointer |= nxdc_is(token, "*");
        token = nxdc_after_attributes(token + 1);
    }
    if (nxdc_is_name(token)) {
        self->name = token;
        self->is_function = nxdc_is(token + 1, "(");
    }
    self->initializer = nxdc_find(self->first, "= , ;");
    self->end = nxdc_find(self->initializer, ", ;");
    return true;
}
