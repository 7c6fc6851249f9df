/* A node's blocks share one function, which the library calls with the number of the block to run.
 * So the node's types, statics and declarations of functions need nothing done to them. Its other
 * locals become the members of a structure that the instance keeps. */
#include "apps/nxdc/generate.h"

static void declare_labels(nxdc_writer *out, const nxdc_node *node)
{
    for (const nxdc_label *label = node->labels; label; label = label->next) {
        if (!label->node_name) {
            continue;
        }
        const char *name = label->name->symbol->name;
        nxdc_write(out, label->name, "%s_NODE (*const %s)", label->node_name->symbol->name, name);
        if (label->size) {
            nxdc_write_tokens(out, label->size, nxdc_over(label->size));
        }
        nxdc_write(out, NULL, " __attribute__((unused)) = dc_children(dc_self, %d);",
                   label->number);
    }
}

static bool lasts(const nxdc_specifiers *specifiers, const nxdc_declarator *declarator)
{
    return !specifiers->has_storage && !declarator->is_function;
}

static void write_specifiers(nxdc_writer *out, const nxdc_specifiers *specifiers)
{
    const nxdc_token *first = specifiers->first;
    for (const nxdc_token *token = first; token <= specifiers->end; token++) {
        if (token == specifiers->end || nxdc_is_any(token, "register auto")) {
            nxdc_write_tokens(out, first, token);
            first = token + 1;
        }
    }
    if (specifiers->first + 1 == specifiers->end &&
        nxdc_is_any(specifiers->first, "register auto")) {
        nxdc_write(out, NULL, " int ");
    }
}

/* Writes the part of a declaration that lasts, less its values, or the part that does not. */
static void declare(nxdc_writer *out, const nxdc_part *local, bool lasting)
{
    nxdc_specifiers specifiers = nxdc_read_specifiers(local->first);
    if (specifiers.end == local->last && !lasting) {
        nxdc_write_tokens(out, local->first, local->last + 1);
    }
    int count = 0;
    for (nxdc_declarator each = {0}; nxdc_next_declarator(&each, &specifiers);) {
        if (lasts(&specifiers, &each) != lasting) {
            continue;
        }
        if (count++ == 0) {
            write_specifiers(out, &specifiers);
        } else {
            nxdc_write(out, NULL, ",");
        }
        nxdc_write_tokens(out, each.first, lasting ? each.initializer : each.end);
    }
    nxdc_write(out, NULL, "%s", count ? ";" : "");
}

static void declare_locals(nxdc_writer *out, const nxdc_node *node)
{
    if (!node->locals) {
        return;
    }
    for (const nxdc_part *local = node->locals; local; local = local->next) {
        declare(out, local, false);
    }
    nxdc_write(out, node->keyword, "__extension__ struct {");
    for (const nxdc_part *local = node->locals; local; local = local->next) {
        declare(out, local, true);
    }
    nxdc_write(out, node->keyword,
               "} *const dc_local __attribute__((unused)) = dc_locals(dc_self, sizeof *dc_local);");
}

/* By way of a variable, so that arrays and structures take their values as C's do. */
static void initialize(nxdc_writer *out, const nxdc_part *local)
{
    nxdc_specifiers specifiers = nxdc_read_specifiers(local->first);
    for (nxdc_declarator each = {0}; nxdc_next_declarator(&each, &specifiers);) {
        if (lasts(&specifiers, &each) && each.name && each.initializer != each.end) {
            const char *name = each.name->symbol->name;
            nxdc_write(out, each.name, "{ __typeof__(dc_local->%s) dc_value", name);
            nxdc_write_tokens(out, each.initializer, each.end);
            nxdc_write(out, NULL,
                       "; __builtin_memcpy((void *)&dc_local->%s, (void *)&dc_value, "
                       "sizeof dc_value); }",
                       name);
        }
    }
}

void nxdc_generate_code(nxdc_writer *out, const nxdc_node *node)
{
    const char *name = node->name;
    nxdc_write(out, node->keyword,
               "static void dc_run_%s(dc_instance *dc_self, int dc_block, void *dc_in, "
               "void *dc_out) {",
               name);
    if (node->is_main) {
        nxdc_write(out, NULL,
                   " int argc __attribute__((unused)) = dc_argc();"
                   " char **argv __attribute__((unused)) = dc_argv();");
    } else {
        nxdc_write(out, NULL,
                   " %s_IN *const in __attribute__((unused)) = dc_in;"
                   " %s_OUT *const out __attribute__((unused)) = dc_out;",
                   name, name);
    }
    declare_labels(out, node);
    declare_locals(out, node);
    nxdc_write(out, node->keyword,
               "(void)dc_self; (void)dc_in; (void)dc_out; if (dc_block == 0) {");
    for (const nxdc_part *local = node->locals; local; local = local->next) {
        initialize(out, local);
    }
    nxdc_write_tokens(out, node->init, nxdc_over(node->init));
    nxdc_write(out, NULL, " }");
    int block = 1;
    for (const nxdc_part *when = node->whens; when; when = when->next) {
        nxdc_write(out, when->first, "if (dc_block == %d)", block++);
        nxdc_write_tokens(out, when->last, nxdc_over(when->last));
    }
    nxdc_write(out, node->keyword[2].partner, "}");
}
