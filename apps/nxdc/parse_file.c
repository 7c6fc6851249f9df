/* File scope. Plain C is only skimmed, for where each item ends and for typedef names. */
#include "apps/nxdc/syntax.h"

#include <string.h>

typedef struct {
    nxdc_source *source;
    nxdc_syntax syntax;
    nxdc_node **next_node;
    nxdc_readonly **next_readonly;
    int node_count;
} parser;

static bool starts_node(const nxdc_token *token)
{
    return nxdc_is(token, "node") && nxdc_is_name(token + 1) && nxdc_is(token + 2, "{");
}

static void declare_generated_types(nxdc_source *source, const char *node_name, nxdc_node *node)
{
    static const char *const SUFFIXES[] = {"IN", "OUT", "NODE"};
    for (int i = 0; i < 3; i++) {
        char *name = nxdc_format(source, "%s_%s", node_name, SUFFIXES[i]);
        nxdc_symbol *symbol = nxdc_intern(source, name, (int)strlen(name));
        symbol->meaning = NXDC_TYPE;
        symbol->generated_by = node;
    }
}

/* The generated types may be used before their node is reached. */
static void foresee_generated_types(nxdc_source *source)
{
    for (nxdc_token *token = source->tokens; token->length; token = nxdc_over(token)) {
        if (starts_node(token)) {
            declare_generated_types(source, token[1].symbol->name, NULL);
        }
    }
}

static nxdc_node *add_node(parser *self, nxdc_token *keyword)
{
    nxdc_source *source = self->source;
    nxdc_symbol *symbol = keyword[1].symbol;
    if (symbol->node) {
        nxdc_fail(source, keyword, "node %s is already defined, on line %d", symbol->name,
                  symbol->node->keyword->line);
    }
    if (self->node_count == NXDC_MAX_NODES) {
        nxdc_fail(source, keyword, "a program may define %d nodes at most", NXDC_MAX_NODES);
    }
    nxdc_node *node = symbol->node = nxdc_parse_node(source, keyword);
    node->number = self->node_count++;
    *self->next_node = node;
    self->next_node = &node->next;
    self->syntax.main = node->is_main ? node : self->syntax.main;
    declare_generated_types(source, node->name, node);
    return node;
}

/* Declarations of K&R parameters run up to a body. The paper separates two with a comma. */
static nxdc_token *after_old_parameters(nxdc_token *token)
{
    for (; !nxdc_is_closer(token) && !starts_node(token); token = nxdc_over(token)) {
        if (nxdc_is(token, "{") && nxdc_is(token - 1, ";")) {
            return nxdc_over(token);
        }
        if (nxdc_is(token, ",") && nxdc_starts_declaration(token + 1) &&
            !nxdc_is_any(token + 2, ", ; [")) {
            token->replacement = ";";
        }
    }
    return token;
}

/* `token` follows the specifiers. Says whether it was a function's definition. */
static nxdc_token *after_item(nxdc_source *source, nxdc_token *token, bool *has_body)
{
    for (bool initializes = false; token->length; token = nxdc_over(token)) {
        token = nxdc_after_attributes(token);
        initializes |= nxdc_is(token, "=");
        if (token->length == 0 || nxdc_is(token, ";")) {
            return token + (token->length > 0);
        }
        if (starts_node(token)) {
            nxdc_expect(source, token, ";", "before a node");
        }
        *has_body = !initializes && nxdc_is(token, "{");
        if (*has_body) {
            return nxdc_over(token);
        }
        *has_body = !initializes && nxdc_is(token, "(") && !starts_node(nxdc_over(token)) &&
                    nxdc_after_attributes(nxdc_over(token))->symbol;
        if (*has_body) {
            return after_old_parameters(nxdc_over(token));
        }
    }
    return token;
}

/* The Chare Kernel's own form is `readonly float R; R a, b;`, where R is a type. That shows only
 * when it is used as one. */
static void notice_readonly_type(const nxdc_token *first)
{
    first += nxdc_is(first, "static");
    if (!nxdc_means(first, NXDC_READONLY) || !first->symbol->readonly->keyword) {
        return;
    }
    nxdc_readonly *earlier = first->symbol->readonly;
    earlier->keyword->replacement = "typedef ";
    for (nxdc_declarator each = {0}; nxdc_next_declarator(&each, &earlier->specifiers);) {
        each.name->symbol->meaning = NXDC_READONLY_TYPE;
    }
}

static void add_readonly(parser *self, nxdc_token *keyword, const nxdc_specifiers *specifiers,
                         const nxdc_declarator *declarator)
{
    if (!declarator->name || declarator->is_function) {
        nxdc_fail(self->source, declarator->first,
                  "'readonly' takes a type and variables, as in 'readonly int n;'");
    }
    nxdc_symbol *symbol = declarator->name->symbol;
    if (specifiers->is_const && !declarator->is_pointer) {
        nxdc_fail(self->source, declarator->name,
                  "%s is const, so every node has it already; leave out 'readonly'", symbol->name);
    }
    nxdc_readonly *readonly = nxdc_allocate(self->source, sizeof *readonly);
    *readonly = (nxdc_readonly){NULL, keyword, *specifiers, *declarator};
    symbol->meaning = NXDC_READONLY;
    symbol->readonly = readonly;
    *self->next_readonly = readonly;
    self->next_readonly = &readonly->next;
}

static nxdc_global *add_global(nxdc_source *source, nxdc_symbol *symbol)
{
    if (symbol->meaning == NXDC_ORDINARY) {
        symbol->meaning = NXDC_GLOBAL;
    }
    if (!symbol->global) {
        symbol->global = nxdc_allocate(source, sizeof *symbol->global);
    }
    return symbol->global;
}

static void add_function(nxdc_source *source, nxdc_item *item, const nxdc_specifiers *specifiers)
{
    nxdc_declarator function = {0};
    if (!nxdc_next_declarator(&function, specifiers) || !function.name ||
        function.name->file->is_system) {
        return;
    }
    if (nxdc_is(function.name, "main")) {
        nxdc_fail(source, function.name,
                  "a program starts at 'node main { init : { ... } }', and has no function main");
    }
    item->function = function.name;
    add_global(source, function.name->symbol)->definition = item;
}

static nxdc_token *read_c_item(parser *self, nxdc_item *item)
{
    nxdc_token *first = item->first;
    nxdc_token *keyword = first + nxdc_is_any(first, "static extern");
    if (nxdc_is(keyword, "readonly") && nxdc_means(keyword, NXDC_ORDINARY) && keyword[1].symbol) {
        keyword->replacement = "        ";
    } else {
        keyword = NULL;
        notice_readonly_type(first);
    }
    if (nxdc_is(first, "node") && nxdc_means(first, NXDC_ORDINARY) && !nxdc_is(first + 1, "(") &&
        (first[1].symbol || nxdc_is(first + 1, "{"))) {
        nxdc_fail(self->source, first, "a node's definition starts 'node NAME {'");
    }
    nxdc_specifiers specifiers = nxdc_read_specifiers(keyword ? keyword + 1 : first);
    bool has_body = false;
    nxdc_token *end = after_item(self->source, specifiers.end, &has_body);
    bool is_readonly = keyword || specifiers.is_readonly;
    if (has_body && !keyword) {
        if (nxdc_is(end - 1, "}") && (end - 1)->partner > specifiers.end) {
            add_function(self->source, item, &specifiers);
        }
        return end;
    }
    for (nxdc_declarator each = {0}; nxdc_next_declarator(&each, &specifiers);) {
        if (specifiers.is_typedef && each.name) {
            each.name->symbol->meaning = is_readonly ? NXDC_READONLY_TYPE : NXDC_TYPE;
        } else if (keyword || (is_readonly && !each.is_function)) {
            add_readonly(self, keyword, &specifiers, &each);
        } else if (each.name) {
            add_global(self->source, each.name->symbol)->has_value |= each.initializer != each.end;
        }
    }
    return end;
}

/* Drops those that turned out to be types. */
static void settle_readonly(parser *self)
{
    bool shares = false;
    for (const nxdc_token *token = self->source->tokens; token->length; token++) {
        shares |= nxdc_is(token, "chare_share") && !nxdc_is(token + 2, "size_t");
    }
    for (nxdc_readonly **link = &self->syntax.readonly; *link;) {
        const nxdc_declarator *variable = &(*link)->declarator;
        if (!nxdc_means(variable->name, NXDC_READONLY)) {
            *link = (*link)->next;
            continue;
        }
        if (variable->is_pointer && !shares) {
            nxdc_warn(self->source, variable->name,
                      "other processors will not get what %s points at; "
                      "use an array, or take its memory from chare_share",
                      variable->name->symbol->name);
        }
        link = &(*link)->next;
    }
}

static void check_subcomputations(nxdc_source *source, const nxdc_node *node)
{
    for (const nxdc_label *label = node->labels; label; label = label->next) {
        const nxdc_token *name = label->node_name;
        if (name && !name->symbol->node) {
            nxdc_fail(source, name, "no node is named %s", name->symbol->name);
        }
        if (name && name->symbol->node->is_main) {
            nxdc_fail(source, name, "main is the root, and cannot be a subcomputation");
        }
    }
}

nxdc_syntax nxdc_parse_file(nxdc_source *source)
{
    parser self = {.source = source};
    self.next_node = &self.syntax.nodes;
    self.next_readonly = &self.syntax.readonly;
    foresee_generated_types(source);
    nxdc_token *token = source->tokens;
    for (nxdc_item **link = &self.syntax.items; token->length; link = &(*link)->next) {
        nxdc_item *item = *link = nxdc_allocate(source, sizeof *item);
        item->first = token;
        item->node = starts_node(token) ? add_node(&self, token) : NULL;
        item->end = item->node ? nxdc_over(token + 2) : read_c_item(&self, item);
        token = item->end += item->node && nxdc_is(item->end, ";");
    }
    settle_readonly(&self);
    for (const nxdc_item *item = self.syntax.items; item; item = item->next) {
        if (item->function) {
            nxdc_parse_function(source, item);
        }
    }
    for (const nxdc_node *node = self.syntax.nodes; node; node = node->next) {
        check_subcomputations(source, node);
        nxdc_parse_bodies(source, node);
    }
    if (!self.syntax.main) {
        nxdc_fail(source, token,
                  "there is no 'node main'; a program in several files joins them by #include");
    }
    nxdc_check_sharing(source, &self.syntax);
    return self.syntax;
}
