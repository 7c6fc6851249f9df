/* The sections of a node's definition. They may come in any order. */
#include "apps/nxdc/syntax.h"

typedef struct {
    nxdc_source *source;
    nxdc_node *node;
    nxdc_label **next_label;
    nxdc_part **next_local;
    nxdc_part **next_when;
    nxdc_condition **next_condition;
    nxdc_array **next_array;
} parser;

const nxdc_label *nxdc_find_label(const nxdc_node *node, const nxdc_token *name)
{
    const nxdc_label *label = node->labels;
    while (label && label->name->symbol != name->symbol) {
        label = label->next;
    }
    return label;
}

const nxdc_array *nxdc_find_array(const nxdc_array *arrays, const nxdc_token *name)
{
    while (arrays && arrays->name->symbol != name->symbol) {
        arrays = arrays->next;
    }
    return arrays;
}

const nxdc_label *nxdc_use_label(nxdc_source *source, const nxdc_node *node, const nxdc_token *name,
                                 bool has_index)
{
    const nxdc_label *label = nxdc_find_label(node, name);
    const char *text = name->symbol->name;
    if (!label) {
        nxdc_fail(source, name, "node %s has no label %s; declare 'node NAME : %s;' or 'cond %s;'",
                  node->name, text, text, text);
    }
    if (has_index && !label->size) {
        nxdc_fail(source, name, "%s takes no index: it is declared without one, on line %d", text,
                  label->name->line);
    }
    return label;
}

static nxdc_token *expect_name(parser *self, nxdc_token *token, const char *what)
{
    if (!nxdc_is_name(token)) {
        nxdc_fail(self->source, token, "expected %s, but found '%.*s'", what, token->length,
                  token->text);
    }
    return token;
}

/* Reads `: { ... }` and returns its opening brace. */
static nxdc_token *read_body(parser *self, nxdc_token *colon, const char *context)
{
    nxdc_token *brace = nxdc_expect(self->source, colon, ":", context);
    nxdc_expect(self->source, brace, "{", "after ':'");
    return brace;
}

static nxdc_token *read_once(parser *self, nxdc_token *keyword, nxdc_token **brace)
{
    const char *name = keyword->symbol->name;
    if (*brace) {
        nxdc_fail(self->source, keyword, "node %s already has '%s', on line %d", self->node->name,
                  name, (*brace)->line);
    }
    *brace = read_body(self, keyword + 1, nxdc_format(self->source, "after '%s'", name));
    return nxdc_over(*brace);
}

static bool is_variable_size(const nxdc_token *bracket)
{
    for (const nxdc_token *token = bracket + 1; token < bracket->partner; token++) {
        if (nxdc_is(token, "in") || nxdc_means(token, NXDC_READONLY)) {
            return true;
        }
    }
    return bracket + 1 == bracket->partner;
}

static void read_field(parser *self, const nxdc_declarator *field, bool is_output)
{
    nxdc_source *source = self->source;
    const char *name = field->name->symbol->name;
    if (field->is_pointer) {
        nxdc_warn(source, field->name,
                  "%s is a pointer, which means nothing on another processor; "
                  "pass the values, or an index into read-only data",
                  name);
    }
    for (nxdc_token *size = field->name + 1; nxdc_is(size, "["); size = nxdc_over(size)) {
        if (!is_variable_size(size)) {
            continue;
        }
        if (size + 1 == size->partner) {
            nxdc_fail(source, size, "%s needs a size, such as [in->n]", name);
        }
        if (size != field->name + 1) {
            nxdc_fail(source, size,
                      "only the first size of %s may vary; give it one, such as [in->m * in->n]",
                      name);
        }
        nxdc_array *array = *self->next_array = nxdc_allocate(source, sizeof *array);
        array->name = field->name;
        field->name->symbol->is_input_array |= !is_output;
        self->next_array = &array->next;
    }
}

static nxdc_token *read_fields(parser *self, nxdc_token *keyword, nxdc_token **brace)
{
    nxdc_token *after = read_once(self, keyword, brace);
    self->next_array = nxdc_is(keyword, "in") ? &self->node->in_arrays : &self->node->out_arrays;
    for (nxdc_token *token = *brace + 1; !nxdc_is_closer(token);) {
        if (self->node->is_main) {
            nxdc_fail(self->source, keyword,
                      "main is the root and has no '%s'; it can read argc and argv",
                      keyword->symbol->name);
        }
        nxdc_specifiers specifiers = nxdc_read_specifiers(token);
        for (nxdc_declarator each = {0}; nxdc_next_declarator(&each, &specifiers);) {
            if (each.name) {
                read_field(self, &each, nxdc_is(keyword, "out"));
            }
        }
        token = nxdc_expect(self->source, nxdc_find(token, ";"), ";", "after a field");
    }
    return after;
}

static nxdc_token *read_label(parser *self, nxdc_token *name, nxdc_token *node_name)
{
    const nxdc_label *earlier = nxdc_find_label(self->node, expect_name(self, name, "a label"));
    if (earlier) {
        nxdc_fail(self->source, name, "the label %s is already declared, on line %d",
                  name->symbol->name, earlier->name->line);
    }
    if (self->node->label_count == NXDC_MAX_LABELS) {
        nxdc_fail(self->source, name, "a node may have %d labels at most; index them",
                  NXDC_MAX_LABELS);
    }
    if (node_name && nxdc_is_any(name, "in out")) {
        nxdc_fail(self->source, name, "'%s' is the node's own; give the label another name",
                  name->symbol->name);
    }
    nxdc_token *size = nxdc_is(name + 1, "[") ? name + 1 : NULL;
    if (size && (size + 1 == size->partner || is_variable_size(size))) {
        nxdc_fail(self->source, size, "%s needs a constant size; 'set' the elements not fired",
                  name->symbol->name);
    }
    nxdc_label *label = *self->next_label = nxdc_allocate(self->source, sizeof *label);
    *label = (nxdc_label){NULL, self->node->label_count++, name, node_name, size};
    self->next_label = &label->next;
    return nxdc_over(size ? size : name);
}

/* `cond a, b[2];` or `node f : p, g : q[4];`. A label with no node's name takes the last one. */
static nxdc_token *read_labels(parser *self, nxdc_token *token)
{
    bool has_nodes = nxdc_is(token, "node");
    nxdc_token *node_name = NULL;
    do {
        token++;
        if (has_nodes && (!node_name || nxdc_is(token + 1, ":"))) {
            node_name = expect_name(self, token, "a node's name");
            token = nxdc_expect(self->source, token + 1, ":", "between a node's name and a label");
        }
        token = read_label(self, token, node_name);
    } while (nxdc_is(token, ","));
    return nxdc_expect(self->source, token, ";", "after the labels");
}

static nxdc_condition *add_condition(parser *self, nxdc_token *name)
{
    nxdc_condition *added = *self->next_condition = nxdc_allocate(self->source, sizeof *added);
    added->block = self->node->when_count;
    added->name = name;
    self->next_condition = &added->next;
    return added;
}

static nxdc_token *read_condition(parser *self, nxdc_token *name)
{
    expect_name(self, name, "a label to wait for");
    nxdc_token *token = name + 1;
    if (!nxdc_is(token, "[")) {
        add_condition(self, name);
        return token;
    }
    do {
        nxdc_condition *range = add_condition(self, name);
        range->first = token + 1;
        range->dash = nxdc_find(range->first, "- ,");
        range->end = token = nxdc_find(range->dash, ",");
        if (range->dash == range->first || range->dash + 1 == range->end) {
            nxdc_fail(self->source, range->first, "expected indices and ranges, as in %s[0,2-5]",
                      name->symbol->name);
        }
    } while (nxdc_is(token, ","));
    return token + 1;
}

static nxdc_token *add_part(parser *self, nxdc_part ***next, nxdc_token *first, nxdc_token *last)
{
    nxdc_part *part = **next = nxdc_allocate(self->source, sizeof *part);
    *part = (nxdc_part){NULL, first, last};
    *next = &part->next;
    return nxdc_over(last);
}

static nxdc_token *read_when(parser *self, nxdc_token *keyword)
{
    self->node->when_count++;
    nxdc_token *token = keyword;
    do {
        token = read_condition(self, token + 1);
    } while (nxdc_is(token, ","));
    if (nxdc_is_any(token, "&& & || | and or")) {
        nxdc_fail(
            self->source, token,
            "separate labels with commas to wait for all; to wait for any, give each a block");
    }
    return add_part(self, &self->next_when, keyword, read_body(self, token, "after the labels"));
}

static nxdc_token *read_local(parser *self, nxdc_token *first)
{
    nxdc_token *declarators = nxdc_read_specifiers(first).end;
    if (declarators == first || nxdc_is_any(first, "fire send return") ||
        (!nxdc_starts_declaration(first) && nxdc_is(nxdc_find(first, ": = ;"), ":"))) {
        nxdc_fail(self->source, first,
                  "expected in, out, node, cond, init, when or a declaration, but found '%.*s'; "
                  "statements belong in a block",
                  first->length, first->text);
    }
    nxdc_token *end = nxdc_find(declarators, "= : ;");
    end = nxdc_is(end, "=") ? nxdc_find(end, ";") : end;
    nxdc_expect(self->source, nxdc_is(end, ":") ? end - 1 : end, ";", "after a declaration");
    return add_part(self, &self->next_local, first, end);
}

static nxdc_token *read_section(parser *self, nxdc_token *token)
{
    nxdc_node *node = self->node;
    if (nxdc_is(token, ";")) {
        return token + 1;
    }
    if (nxdc_is_any(token, "in out")) {
        return read_fields(self, token, nxdc_is(token, "in") ? &node->in : &node->out);
    }
    if (nxdc_is(token, "init")) {
        return read_once(self, token, &node->init);
    }
    if (nxdc_is(token, "when")) {
        return read_when(self, token);
    }
    if (nxdc_is(token, "readonly") && token[1].symbol) {
        nxdc_fail(self->source, token, "declare read-only variables outside the nodes");
    }
    /* C programs often have a type called `node`. */
    if (nxdc_is_any(token, "node cond") &&
        (!nxdc_starts_declaration(token) || nxdc_is(token + 2, ":"))) {
        return read_labels(self, token);
    }
    return read_local(self, token);
}

/* An input's arrays get their sizes before they get their contents. */
static void check_input_sizes(nxdc_source *source, const nxdc_node *node)
{
    for (const nxdc_array *array = node->in_arrays; array; array = array->next) {
        for (const nxdc_token *token = array->name + 2; token < array->name[1].partner; token++) {
            if (nxdc_is(token - 1, "->") && nxdc_find_array(node->in_arrays, token)) {
                nxdc_fail(source, token, "the size of %s cannot use %s, whose own size varies",
                          array->name->symbol->name, token->symbol->name);
            }
        }
    }
}

nxdc_node *nxdc_parse_node(nxdc_source *source, nxdc_token *keyword)
{
    nxdc_node *node = nxdc_allocate(source, sizeof *node);
    node->keyword = keyword;
    node->name = keyword[1].symbol->name;
    node->is_main = nxdc_is(keyword + 1, "main");
    parser self = {source, node, &node->labels, &node->locals, &node->whens, &node->conditions,
                   NULL};
    for (nxdc_token *token = keyword + 3; !nxdc_is_closer(token);) {
        token = read_section(&self, token);
    }
    check_input_sizes(source, node);
    if (!node->init) {
        nxdc_fail(source, keyword, "node %s has no 'init : { ... }'", node->name);
    }
    for (const nxdc_condition *each = node->conditions; each; each = each->next) {
        nxdc_use_label(source, node, each->name, each->first != NULL);
    }
    return node;
}
