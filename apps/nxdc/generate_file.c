#include "apps/nxdc/generate.h"

#include <string.h>

static void declare_types(nxdc_writer *out, const nxdc_node *node)
{
    const char *name = node->name;
    nxdc_write(out, node->keyword, "typedef struct %s_IN %s_IN; typedef struct %s_OUT %s_OUT;",
               name, name, name, name);
    nxdc_write(out, node->keyword, "typedef struct %s_NODE { %s_IN *in; %s_OUT *out; } %s_NODE;",
               name, name, name, name);
}

/* The pointer to a variable array is const, so that copying the structure is an error. */
static void define_fields(nxdc_writer *out, const nxdc_node *node, const char *suffix,
                          const nxdc_token *brace, const nxdc_array *array)
{
    nxdc_write(out, brace ? brace : node->keyword, "struct %s_%s {", node->name, suffix);
    if (!brace || brace + 1 == brace->partner) {
        nxdc_write(out, NULL, " char dc_nothing; };");
        return;
    }
    const nxdc_token *token = brace + 1;
    for (; array; array = array->next) {
        nxdc_write_tokens(out, token, array->name);
        nxdc_write(out, array->name, "(*const %s)", array->name->symbol->name);
        token = nxdc_over(array->name + 1);
    }
    nxdc_write_tokens(out, token, brace->partner);
    nxdc_write(out, brace->partner, "};");
}

static bool define_types(nxdc_writer *out, nxdc_node *node);

/* Defines the structures that these tokens may need whole. Returns whether it wrote any. */
static bool define_types_used(nxdc_writer *out, const nxdc_token *first, const nxdc_token *end,
                              bool even_pointers)
{
    bool wrote = false;
    for (const nxdc_token *token = first; token < end; token++) {
        if (token->symbol && token->symbol->generated_by &&
            (even_pointers || !nxdc_is(token + 1, "*"))) {
            wrote |= define_types(out, token->symbol->generated_by);
        }
    }
    return wrote;
}

static bool define_types(nxdc_writer *out, nxdc_node *node)
{
    if (node->types_written) {
        return false;
    }
    node->types_written = true;
    if (node->in) {
        define_types_used(out, node->in, node->in->partner, false);
    }
    if (node->out) {
        define_types_used(out, node->out, node->out->partner, false);
    }
    define_fields(out, node, "IN", node->in, node->in_arrays);
    define_fields(out, node, "OUT", node->out, node->out_arrays);
    return true;
}

static bool define_types_for(nxdc_writer *out, const nxdc_item *item)
{
    if (item->node) {
        return define_types(out, item->node);
    }
    return define_types_used(out, item->first, item->end, nxdc_is(item->end - 1, "}"));
}

/* What lies between tokens is copied, so that line markers stay paired. No token gets narrower. */
static void copy_item(FILE *stream, const nxdc_item *item)
{
    for (const nxdc_token *token = item->first; token < item->end; token++) {
        const char *text = token->replacement ? token->replacement : token->text;
        int length = token->replacement ? (int)strlen(text) : token->length;
        fprintf(stream, "%*.*s", token->length, length, item->node ? "" : text);
        const char *gap = token->text + token->length;
        fwrite(gap, 1, (size_t)(token[1].text - gap), stream);
    }
}

void nxdc_generate_file(nxdc_writer *out, const nxdc_source *source, const nxdc_syntax *syntax)
{
    fwrite(source->text, 1, (size_t)(source->tokens->text - source->text), out->stream);
    for (const nxdc_node *node = syntax->nodes; node; node = node->next) {
        declare_types(out, node);
    }
    for (const nxdc_item *item = syntax->items; item; item = item->next) {
        if (define_types_for(out, item) || item == syntax->items) {
            nxdc_write_position(out, item->first);
        }
        copy_item(out->stream, item);
    }
    for (const nxdc_node *node = syntax->nodes; node; node = node->next) {
        nxdc_generate_code(out, node);
    }
    nxdc_generate_tables(out, syntax);
}
