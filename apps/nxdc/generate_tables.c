/* Sizes and indices may be any constant expressions, so the C compiler works them out, and checks
 * them by assertions that are placed on the user's line. Each table ends with a row of zeros,
 * since C has no empty arrays. */
#include "apps/nxdc/generate.h"

static void write_value(nxdc_writer *out, const nxdc_token *first, const nxdc_token *end,
                        const char *after)
{
    nxdc_write(out, NULL, "(");
    nxdc_write_tokens(out, first, end);
    nxdc_write(out, NULL, ")%s", after);
}

static void write_count(nxdc_writer *out, const nxdc_label *label, const char *after)
{
    if (label->size) {
        write_value(out, label->size + 1, label->size->partner, after);
    } else {
        nxdc_write(out, NULL, "1%s", after);
    }
}

static void write_labels(nxdc_writer *out, const nxdc_node *node)
{
    for (const nxdc_label *label = node->labels; label; label = label->next) {
        nxdc_write(out, label->name, "__extension__ _Static_assert((unsigned long)");
        write_count(out, label, " - 1");
        nxdc_write(out, NULL, " < %d, \"the label %s must have 1 to %d elements\");",
                   NXDC_MAX_ELEMENTS, label->name->symbol->name, NXDC_MAX_ELEMENTS);
    }
    nxdc_write(out, node->keyword, "static const dc_label dc_labels_%s[] = {", node->name);
    for (const nxdc_label *label = node->labels; label; label = label->next) {
        nxdc_write(out, label->name, "{\"%s\", %d, ", label->name->symbol->name,
                   label->node_name ? label->node_name->symbol->node->number : -1);
        write_count(out, label, label->size ? ", 1}," : ", 0},");
    }
    nxdc_write(out, node->keyword, "{0}};");
}

static void write_last(nxdc_writer *out, const nxdc_condition *range, const char *after)
{
    write_value(out, range->dash == range->end ? range->first : range->dash + 1, range->end, after);
}

static void check_range(nxdc_writer *out, const nxdc_condition *range, const nxdc_label *label)
{
    const char *name = label->name->symbol->name;
    if (range->dash != range->end) {
        nxdc_write(out, range->name, "__extension__ _Static_assert(");
        write_value(out, range->first, range->dash, " <= ");
        write_last(out, range, ", ");
        nxdc_write(out, NULL,
                   "\"this range of %s runs backwards; put a subtraction in parentheses\");", name);
    }
    nxdc_write(out, range->name, "__extension__ _Static_assert(0 <= (long)");
    write_value(out, range->first, range->dash, " && ");
    write_last(out, range, " < ");
    write_count(out, label, ", ");
    nxdc_write(out, NULL, "\"an index is outside %s, which is declared on line %d\");", name,
               label->name->line);
}

static void write_ranges(nxdc_writer *out, const nxdc_node *node)
{
    for (const nxdc_condition *range = node->conditions; range; range = range->next) {
        if (range->first) {
            check_range(out, range, nxdc_find_label(node, range->name));
        }
    }
    nxdc_write(out, node->keyword, "static const dc_range dc_ranges_%s[] = {", node->name);
    for (const nxdc_condition *range = node->conditions; range; range = range->next) {
        const nxdc_label *label = nxdc_find_label(node, range->name);
        nxdc_write(out, range->name, "{%d, %d, ", range->block, label->number);
        if (range->first) {
            write_value(out, range->first, range->dash, ", ");
            write_last(out, range, "},");
        } else {
            nxdc_write(out, NULL, "0, ");
            write_count(out, label, " - 1},");
        }
    }
    nxdc_write(out, node->keyword, "{0}};");
}

static void write_arrays(nxdc_writer *out, const nxdc_node *node, bool of_input)
{
    const nxdc_array *arrays = of_input ? node->in_arrays : node->out_arrays;
    const char *type = of_input ? "IN" : "OUT";
    const char *name = node->name;
    nxdc_write(out, node->keyword, "static const dc_array dc_%s_arrays_%s[] = {", type, name);
    for (const nxdc_array *array = arrays; array; array = array->next) {
        const char *field = array->name->symbol->name;
        nxdc_write(out, array->name,
                   "{\"%s->%s\", __builtin_offsetof(%s_%s, %s), sizeof *((%s_%s *)0)->%s},",
                   of_input ? "in" : "out", field, name, type, field, name, type, field);
    }
    nxdc_write(out, node->keyword, "{0}};");
    nxdc_write(out, node->keyword,
               "static long dc_%s_length_%s(const void *dc_in, int dc_index) { "
               "const %s_IN *in __attribute__((unused)) = dc_in; switch (dc_index) {",
               type, name, name);
    int index = 0;
    for (const nxdc_array *array = arrays; array; array = array->next) {
        nxdc_write(out, array->name, "case %d: return (long)", index++);
        write_value(out, array->name + 2, array->name[1].partner, ";");
    }
    nxdc_write(out, node->keyword, "default: return 0; } }");
}

static void write_places(nxdc_writer *out, const nxdc_node *node)
{
    const nxdc_token *at = node->keyword;
    nxdc_write(out, at, "static const char *const dc_places_%s[] = {\"%s:%d\",", node->name,
               at->file->name, at->line);
    for (const nxdc_part *when = node->whens; when; when = when->next) {
        nxdc_write(out, NULL, " \"%s:%d\",", when->first->file->name, when->first->line);
    }
    nxdc_write(out, NULL, " 0};");
}

static void write_node(nxdc_writer *out, const nxdc_node *node)
{
    static const char *const TABLES[] = {"labels", "ranges", "OUT_arrays", "places"};
    const char *name = node->name;
    nxdc_write(out, node->keyword, "{\"%s\", sizeof(%s_IN), sizeof(%s_OUT),", name, name, name);
    for (int i = 0; i < 4; i++) {
        nxdc_write(out, NULL, " dc_%s_%s, sizeof dc_%s_%s / sizeof *dc_%s_%s - 1,", TABLES[i], name,
                   TABLES[i], name, TABLES[i], name);
    }
    nxdc_write(out, NULL, " dc_OUT_length_%s, dc_run_%s},", name, name);
}

/* Returns whether any input has an array of varying size, and otherwise writes nothing. */
static bool write_inputs(nxdc_writer *out, const nxdc_syntax *syntax)
{
    const nxdc_node *node = syntax->nodes;
    while (node && !node->in_arrays) {
        node = node->next;
    }
    if (!node) {
        return false;
    }
    for (node = syntax->nodes; node; node = node->next) {
        write_arrays(out, node, true);
    }
    nxdc_write(out, syntax->main->keyword, "static const dc_node dc_inputs[] = {");
    for (node = syntax->nodes; node; node = node->next) {
        const char *name = node->name;
        nxdc_write(out, node->keyword,
                   "{.name = \"%s\", .out_bytes = sizeof(%s_IN), .arrays = dc_IN_arrays_%s, "
                   ".array_count = sizeof dc_IN_arrays_%s / sizeof(dc_array) - 1, "
                   ".places = dc_places_%s, .array_length = dc_IN_length_%s},",
                   name, name, name, name, name, name);
    }
    nxdc_write(out, NULL, "};");
    return true;
}

void nxdc_generate_tables(nxdc_writer *out, const nxdc_syntax *syntax)
{
    const nxdc_token *at = syntax->main->keyword;
    int node_count = 0;
    for (const nxdc_node *node = syntax->nodes; node; node = node->next, node_count++) {
        write_labels(out, node);
        write_ranges(out, node);
        write_arrays(out, node, false);
        write_places(out, node);
    }
    nxdc_write(out, at, "static const dc_node dc_nodes[] = {");
    for (const nxdc_node *node = syntax->nodes; node; node = node->next) {
        write_node(out, node);
    }
    nxdc_write(out, at, "}; static const chare_region dc_readonly[] = {");
    int readonly_count = 0;
    for (const nxdc_readonly *each = syntax->readonly; each; each = each->next, readonly_count++) {
        const nxdc_token *name = each->declarator.name;
        nxdc_write(out, name, "{&%s, sizeof %s},", name->symbol->name, name->symbol->name);
    }
    nxdc_write(out, at, "{0}}; static const dc_program dc_whole = ");
    nxdc_write(out, NULL, "{dc_nodes, %d, %d, dc_readonly, %d};", node_count, syntax->main->number,
               readonly_count);
    const char *call = write_inputs(out, syntax) ? "dc_main_with_inputs(&dc_whole, dc_inputs"
                                                 : "dc_main(&dc_whole";
    nxdc_write(out, at,
               "int main(int dc_count, char **dc_words) "
               "{ return %s, dc_count, dc_words); }\n",
               call);
}
