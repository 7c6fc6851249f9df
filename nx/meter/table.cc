#include "nx/meter/table.h"

#include "nx/meter/trees.h"

namespace nx
{

static std::map<counts, tree> costs;

static tree cache;

/* The optimiser is told that this is a constant defined elsewhere, so that it may keep it in a
 * register but cannot know its value. write_table defines it behind the optimiser's back. */
static tree set_at_load(const std::string &symbol, tree type)
{
    tree name = get_identifier(symbol.c_str());
    tree value = keep(build_decl(UNKNOWN_LOCATION, VAR_DECL, name, type));
    SET_DECL_ASSEMBLER_NAME(value, name);
    TREE_PUBLIC(value) = DECL_EXTERNAL(value) = TREE_READONLY(value) = DECL_ARTIFICIAL(value) = 1;
    DECL_VISIBILITY(value) = VISIBILITY_HIDDEN;
    DECL_VISIBILITY_SPECIFIED(value) = 1;
    return value;
}

tree cache_tags()
{
    if (!cache) {
        cache = set_at_load(".Lnx_cache", pointer_sized_int_node);
    }
    return cache;
}

tree cost_of(const counts &row)
{
    tree &cost = costs[row];
    if (!cost) {
        cost = set_at_load(".Lnx_cost" + std::to_string(costs.size()), long_long_integer_type_node);
    }
    return cost;
}

void write_table(FILE *assembly)
{
    if (costs.empty()) {
        return;
    }
    int pointer_bytes = static_cast<int>(int_size_in_bytes(ptr_type_node));
    if (cache) {
        fprintf(assembly,
                "\t.pushsection nx_caches,\"aw\"\n\t.balign %d\n%s:\t.dc.a 0\n\t.popsection\n",
                pointer_bytes, name_of(cache));
    }
    fputs("\t.pushsection .bss\n\t.balign 8\n.Lnx_costs:\n", assembly);
    for (const auto &row : costs) {
        fprintf(assembly, "%s:\t.zero 8\n", name_of(row.second));
    }
    fputs("\t.section .nx_counts,\"a\"\n\t.balign 4\n.Lnx_counts:\n", assembly);
    for (const auto &row : costs) {
        for (uint32_t count : row.first) {
            fprintf(assembly, "\t.long %u\n", count);
        }
    }
    fprintf(assembly,
            "\t.section nx_meter,\"aw\"\n\t.balign %d\n\t.dc.a .Lnx_costs, .Lnx_counts\n"
            "\t.long %zu, %d\n\t.popsection\n",
            pointer_bytes, costs.size(), HC_OP_COUNT);
}

} // namespace nx
