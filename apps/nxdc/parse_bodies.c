/* The C inside a node. Statements are followed far enough to know C's scopes, so that a name is
 * redirected to the instance only where it means the node's local, and to find fire, set and send.
 * Nothing is built: the result is the tokens' replacements, and marks on those that name globals.
 * Plain C functions are read too, for the marks alone. */
#include <stdlib.h>
#include <string.h>

#include "apps/nxdc/syntax.h"

typedef struct binding {
    struct binding *next;
    nxdc_symbol *symbol;
    nxdc_meaning hidden;
} binding;

typedef struct {
    nxdc_source *source;
    const nxdc_node *node; /* one with no name and no labels, in a C function */
    binding *bindings;     /* the latest first */
    int depth;
    bool may_set_readonly;
} parser;

static nxdc_token *read_statement(parser *self, nxdc_token *token);

static void bind(parser *self, const nxdc_token *name, nxdc_meaning meaning)
{
    binding *added = nxdc_allocate(self->source, sizeof *added);
    *added = (binding){self->bindings, name->symbol, name->symbol->meaning};
    self->bindings = added;
    name->symbol->meaning = meaning;
}

static void leave_scope(parser *self, const binding *outer)
{
    for (; self->bindings != outer; self->bindings = self->bindings->next) {
        self->bindings->symbol->meaning = self->bindings->hidden;
    }
}

static nxdc_token *read_block(parser *self, nxdc_token *brace)
{
    const binding *outer = self->bindings;
    for (nxdc_token *token = brace + 1; token < brace->partner;) {
        token = read_statement(self, token);
    }
    leave_scope(self, outer);
    return nxdc_over(brace);
}

static void read_name(parser *self, nxdc_token *name)
{
    name->is_global = nxdc_means(name, NXDC_GLOBAL) || nxdc_means(name, NXDC_READONLY);
    if (nxdc_means(name, NXDC_LASTING)) {
        name->replacement = nxdc_format(self->source, "dc_local->%s", name->symbol->name);
    } else if (nxdc_means(name, NXDC_LABEL)) {
        name->replacement = nxdc_format(self->source, "(*%s)", name->symbol->name);
    } else if (nxdc_means(name, NXDC_READONLY) && !self->may_set_readonly &&
               nxdc_is_changed(name)) {
        nxdc_fail(self->source, name, "%s is read-only: only main's init may change it",
                  name->symbol->name);
    }
}

/* The arrays of the structure that `token` starts to name, by `in`, `out`, `label.in` or
 * `label.out`. Moves `token` past that. */
static const nxdc_array *read_structure_name(const parser *self, nxdc_token **token)
{
    const nxdc_node *node = self->node;
    nxdc_token *at = *token;
    if (nxdc_means(at, NXDC_LABEL)) {
        node = nxdc_find_label(node, at)->node_name->symbol->node;
        at = nxdc_is(at + 1, "[") ? nxdc_over(at + 1) : at + 1;
        at += nxdc_is(at, ".");
    }
    *token = at + 1;
    return nxdc_is(at, "out") ? node->out_arrays : nxdc_is(at, "in") ? node->in_arrays : NULL;
}

/* An array of varying size is a pointer, so sizeof would quietly give a pointer's size. */
static void check_sizeof(parser *self, nxdc_token *keyword)
{
    nxdc_token *token = keyword + 1 + nxdc_is(keyword + 1, "(");
    const nxdc_array *arrays = read_structure_name(self, &token);
    if (arrays && nxdc_is(token, "->") && !nxdc_is_any(token + 2, "[ ->") &&
        nxdc_find_array(arrays, token + 1)) {
        nxdc_fail(self->source, keyword,
                  "the size of %s varies, so sizeof cannot give it; "
                  "multiply its length by the size of an element",
                  token[1].symbol->name);
    }
}

/* Where the names, members, subscripts and calls that end with `last` begin; null if that is not
 * clear. Parentheses that hold no arguments may follow a cast, but are none themselves. */
static nxdc_token *start_of_chain(nxdc_token *last)
{
    for (;;) {
        nxdc_token *opener = nxdc_is_any(last, "] )") ? last->partner : NULL;
        if (!opener && !nxdc_is_name(last)) {
            return NULL;
        }
        if (!opener && !nxdc_is_any(last - 1, ". ->")) {
            return last;
        }
        if (nxdc_is(last, ")") &&
            (!nxdc_is_name(opener - 1) || nxdc_is_any(opener - 1, "return else do sizeof"))) {
            return nxdc_is(opener - 1, "]") ? NULL : opener;
        }
        last = opener ? opener - 1 : last - 2;
    }
}

/* `p.in->a` becomes `({ __auto_type dc_at = p.in; dc_fit_input(dc_at); dc_at; })->a`. Types are not
 * known here, so that is done to any `->a` but one that is plainly no child's input. */
static void fit_input_before(parser *self, nxdc_token *arrow)
{
    nxdc_token *first = start_of_chain(arrow - 1);
    if (!first || nxdc_is(arrow - 1, "out") ||
        (self->node->name && first + 1 == arrow && nxdc_is(first, "in"))) {
        return;
    }
    int number = (int)(arrow - self->source->tokens);
    first->replacement =
        nxdc_format(self->source, "__extension__({ __auto_type dc_at%d = %.*s", number,
                    first->replacement ? (int)strlen(first->replacement) : first->length,
                    first->replacement ? first->replacement : first->text);
    arrow->replacement =
        nxdc_format(self->source, "; dc_fit_input(dc_at%d); dc_at%d; })->", number, number);
}

/* Members, tags and attributes have names of their own, which no local hides. */
static void read_expression(parser *self, nxdc_token *token, const nxdc_token *end)
{
    while (token < end) {
        if (nxdc_is(token, "(") && nxdc_is(token + 1, "{")) {
            token = read_block(self, token + 1);
        } else if (nxdc_is_any(token, ". -> goto") && token[1].symbol) {
            if (nxdc_is(token, "->") && token[1].symbol->is_input_array) {
                fit_input_before(self, token);
            }
            token += 2;
        } else if (nxdc_means(token, NXDC_TAG)) {
            token = nxdc_after_tagged_type(token);
        } else if (nxdc_is_any(token, "__attribute__ __builtin_offsetof")) {
            token = nxdc_is(token + 1, "(") ? nxdc_over(token + 1) : token + 1;
        } else if (nxdc_is(token, "sizeof")) {
            check_sizeof(self, token++);
        } else {
            read_name(self, token++);
        }
    }
}

static void bind_enumerators(parser *self, const nxdc_specifiers *specifiers)
{
    for (nxdc_token *token = specifiers->first; token < specifiers->end; token = nxdc_over(token)) {
        nxdc_token *last = nxdc_is(token, "enum") ? nxdc_after_tagged_type(token) - 1 : token;
        for (nxdc_token *name = nxdc_is(last, "}") ? last->partner + 1 : last; name < last;
             name = nxdc_find(name, ",") + 1) {
            if (nxdc_is_name(name)) {
                bind(self, name, NXDC_ORDINARY);
            }
        }
    }
}

/* Of a declarator, only the sizes are expressions. */
static void read_sizes(parser *self, const nxdc_declarator *declarator)
{
    for (nxdc_token *token = declarator->first; token < declarator->initializer; token++) {
        if (nxdc_is(token, "[")) {
            read_expression(self, token, token->partner);
            token = token->partner;
        }
    }
}

/* The instance is laid out before any of its locals has a value. */
static void check_lasting(parser *self, const nxdc_declarator *local)
{
    const char *name = local->name->symbol->name;
    if (nxdc_is(local->name + 1, "[") && nxdc_is(local->name + 2, "]")) {
        nxdc_fail(self->source, local->name, "%s lasts between blocks, so it needs a size", name);
    }
    if (nxdc_means(local->name, NXDC_LABEL) || nxdc_is_any(local->name, "in out")) {
        nxdc_fail(self->source, local->name, "the name %s is already taken in node %s", name,
                  self->node->name);
    }
    for (const nxdc_token *token = local->first; token < local->initializer; token++) {
        if (token->replacement && nxdc_means(token, NXDC_LASTING)) {
            nxdc_fail(self->source, token, "the size of %s may use the input, but not the local %s",
                      name, token->symbol->name);
        }
    }
}

static nxdc_token *read_declaration(parser *self, nxdc_token *first, bool is_nodes_own)
{
    nxdc_specifiers specifiers = nxdc_read_specifiers(first);
    read_expression(self, first, specifiers.end);
    bind_enumerators(self, &specifiers);
    nxdc_token *end = specifiers.end;
    for (nxdc_declarator each = {0}; nxdc_next_declarator(&each, &specifiers); end = each.end) {
        read_sizes(self, &each);
        if (each.name && is_nodes_own && !specifiers.has_storage && !each.is_function) {
            check_lasting(self, &each);
            bind(self, each.name, NXDC_LASTING);
        } else if (each.name) {
            bind(self, each.name, specifiers.is_typedef ? NXDC_TYPE : NXDC_ORDINARY);
        }
        read_expression(self, each.initializer, each.end);
    }
    return end + nxdc_is(end, ";");
}

/* As a subtraction, the 0-3 of a when-block's list would be a negative index. */
static bool is_range(const nxdc_token *bracket)
{
    char *end = NULL;
    long first = strtol(bracket[1].text, &end, 10);
    return bracket->partner == bracket + 4 && end == bracket[1].text + bracket[1].length &&
           nxdc_is(bracket + 2, "-") && first < strtol(bracket[3].text, NULL, 10);
}

/* `fire p[i];` becomes `dc_fire(dc_self, "file:line", 0, (long)(i));`, and `set` likewise. */
static nxdc_token *read_fire_or_set(parser *self, nxdc_token *keyword)
{
    nxdc_source *source = self->source;
    nxdc_token *name = keyword + 1;
    nxdc_token *index = nxdc_is(name + 1, "[") ? name + 1 : NULL;
    const nxdc_label *label = nxdc_use_label(source, self->node, name, index != NULL);
    const char *verb = keyword->symbol->name;
    if (nxdc_is(keyword, "fire") && !label->node_name) {
        nxdc_fail(source, name, "%s is a condition: it can be set, but not fired",
                  name->symbol->name);
    }
    if (label->size && (!index || index + 1 == index->partner || is_range(index) ||
                        nxdc_find(index + 1, ",") != index->partner)) {
        nxdc_fail(source, name, "'%s' takes one element, as in '%s %s[i];'", verb, verb,
                  name->symbol->name);
    }
    keyword->replacement = nxdc_format(source, "dc_%s(dc_self, \"%s:%d\", %d,", verb,
                                       keyword->file->name, keyword->line, label->number);
    name->replacement = index ? "(long)" : "0)";
    if (index) {
        index->replacement = "(";
        index->partner->replacement = "))";
        read_expression(self, index, index->partner);
    }
    nxdc_token *end = nxdc_over(index ? index : name);
    if (nxdc_is(end, ",")) {
        nxdc_fail(source, end, "'%s' takes one label; write a statement for each", verb);
    }
    return nxdc_expect(source, end, ";", "after the label");
}

static nxdc_token *read_send(parser *self, nxdc_token *keyword)
{
    nxdc_token *end = nxdc_expect(self->source, keyword + 1, "result", "after 'send'");
    keyword->replacement = "do { dc_send_result(dc_self); return; }";
    keyword[1].replacement = "while (0)";
    return nxdc_expect(self->source, end, ";", "after 'send result'");
}

/* Two names in a row are never an expression, and a declaration only if the first is a type. */
static bool is_our_statement(const parser *self, const nxdc_token *token)
{
    if (!nxdc_is_any(token, "fire set send") || !nxdc_is_name(token + 1)) {
        return false;
    }
    return !nxdc_starts_declaration(token) || nxdc_find_label(self->node, token + 1);
}

/* These would pass for C, and then fail to link or do nothing. */
static void refuse_near_miss(parser *self, const nxdc_token *token)
{
    if (nxdc_is(token, "return") && !nxdc_is(token + 1, ";")) {
        nxdc_fail(self->source, token, "a block returns no value; %s",
                  self->node->is_main ? "call exit to give the program a status"
                                      : "put it in 'out', and then 'send result;'");
    }
    if (!nxdc_means(token, NXDC_ORDINARY)) {
        return;
    }
    if (nxdc_is_any(token, "fire set") && nxdc_is(token + 1, "(") &&
        nxdc_find_label(self->node, token + 2)) {
        nxdc_fail(self->source, token, "'%s' takes its label without parentheses",
                  token->symbol->name);
    }
    if (nxdc_is(token, "send") &&
        (nxdc_is(token + 1, ";") || (nxdc_is(token + 1, "(") && nxdc_is(token + 2, "result")))) {
        nxdc_fail(self->source, token, "write 'send result;'");
    }
}

static nxdc_token *read_simple_statement(parser *self, nxdc_token *token)
{
    if (self->node->name) {
        refuse_near_miss(self, token);
    } else if (is_our_statement(self, token)) {
        nxdc_fail(self->source, token, "'%s' belongs in a node's block, not in a C function",
                  token->symbol->name);
    }
    if (is_our_statement(self, token)) {
        return nxdc_is(token, "send") ? read_send(self, token) : read_fire_or_set(self, token);
    }
    if (nxdc_starts_declaration(token)) {
        return read_declaration(self, token, false);
    }
    nxdc_token *end = nxdc_find(token, ";");
    read_expression(self, token, end);
    return end + nxdc_is(end, ";");
}

/* The parenthesis and the statement of an if, for, while or switch. */
static nxdc_token *read_controlled(parser *self, nxdc_token *parenthesis)
{
    const binding *outer = self->bindings;
    nxdc_token *rest = parenthesis + 1;
    if (nxdc_is(parenthesis - 1, "for") && nxdc_starts_declaration(rest)) {
        rest = read_declaration(self, rest, false);
    }
    read_expression(self, rest, parenthesis->partner);
    nxdc_token *end = read_statement(self, nxdc_over(parenthesis));
    leave_scope(self, outer);
    return end;
}

/* A chain of else-ifs does not count as nesting. */
static nxdc_token *read_if(parser *self, nxdc_token *token)
{
    while (nxdc_is(token, "if") && nxdc_is(token + 1, "(")) {
        token = read_controlled(self, token + 1);
        if (!nxdc_is(token, "else")) {
            return token;
        }
        token++;
    }
    return read_statement(self, token);
}

static nxdc_token *after_c_labels(parser *self, nxdc_token *token)
{
    while (nxdc_is(token, "case") || (token->symbol && nxdc_is(token + 1, ":"))) {
        nxdc_token *colon = nxdc_find(token, ": ;");
        if (nxdc_is(token, "case")) {
            read_expression(self, token, colon);
        }
        token = colon + nxdc_is(colon, ":");
    }
    return token;
}

static nxdc_token *read_statement(parser *self, nxdc_token *token)
{
    if (++self->depth > NXDC_MAX_NESTING) {
        nxdc_fail(self->source, token, "statements nest more than %d deep", NXDC_MAX_NESTING);
    }
    token = after_c_labels(self, token);
    if (nxdc_is(token, "{")) {
        token = read_block(self, token);
    } else if (nxdc_is(token, "if") && nxdc_is(token + 1, "(")) {
        token = read_if(self, token);
    } else if (nxdc_is_any(token, "for while switch") && nxdc_is(token + 1, "(")) {
        token = read_controlled(self, token + 1);
    } else if (nxdc_is(token, "do")) {
        token = read_statement(self, read_statement(self, token + 1));
    } else if (nxdc_is(token, "when") && nxdc_find_label(self->node, token + 1)) {
        nxdc_fail(self->source, token, "a when-block cannot be inside a block; is a '}' missing?");
    } else {
        token = read_simple_statement(self, token);
    }
    self->depth--;
    return token;
}

static void check_constant(parser *self, const nxdc_condition *range)
{
    for (const nxdc_token *token = range->first; token && token < range->end; token++) {
        if (nxdc_is(token, "in") || nxdc_means(token, NXDC_LASTING) ||
            nxdc_means(token, NXDC_READONLY)) {
            nxdc_fail(self->source, token,
                      "a when-block's indices are constants; wait for all of %s, "
                      "and 'set' the elements not fired",
                      range->name->symbol->name);
        }
    }
}

void nxdc_parse_function(nxdc_source *source, const nxdc_item *item)
{
    static const nxdc_node NO_NODE;
    parser self = {.source = source, .node = &NO_NODE, .may_set_readonly = true};
    nxdc_token *body = item->end[-1].partner;
    for (const nxdc_token *parameter = item->function + 1; parameter < body; parameter++) {
        if (nxdc_means(parameter, NXDC_GLOBAL) || nxdc_means(parameter, NXDC_READONLY)) {
            bind(&self, parameter, NXDC_ORDINARY);
        }
    }
    read_block(&self, body);
    leave_scope(&self, NULL);
}

void nxdc_parse_bodies(nxdc_source *source, const nxdc_node *node)
{
    parser self = {.source = source, .node = node, .may_set_readonly = node->is_main};
    for (const nxdc_label *label = node->labels; label; label = label->next) {
        if (label->node_name) {
            bind(&self, label->name, NXDC_LABEL);
        }
    }
    for (const nxdc_part *local = node->locals; local; local = local->next) {
        read_declaration(&self, local->first, true);
    }
    for (const nxdc_condition *range = node->conditions; range; range = range->next) {
        check_constant(&self, range);
    }
    read_block(&self, node->init);
    self.may_set_readonly = false;
    for (const nxdc_part *when = node->whens; when; when = when->next) {
        read_block(&self, when->last);
    }
    leave_scope(&self, NULL);
}
