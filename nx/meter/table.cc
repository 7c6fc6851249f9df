#include "nx/meter/table.h"

#include "nx/meter/trees.h"

namespace nx
{

static std::map<counts, tree> costs;

/* The optimiser is told that a cost is a constant defined elsewhere, so that it may keep it in a
 * register but cannot know its value. write_table defines it behind the optimiser's back. */
tree cost_of(const counts &row)
{
    tree &cost = costs[row];
    if (!cost) {
        tree name = get_identifier((".Lnx_cost" + std::to_string(costs.size())).c_str());
        cost = keep(build_decl(UNKNOWN_LOCATION, VAR_DECL, name, long_long_integer_type_node));
        SET_DECL_ASSEMBLER_NAME(cost, name);
        TREE_PUBLIC(cost) = DECL_EXTERNAL(cost) = TREE_READONLY(cost) = DECL_ARTIFICIAL(cost) = 1;
        DECL_VISIBILITY(cost) = VISIBILITY_HIDDEN;
        DECL_VISIBILITY_SPECIFIED(cost) = 1;
    }
    return cost;
}

void write_table(FILE *assembly)
{
    if (costs.empty()) {
        return;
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
            static_cast<int>(int_size_in_bytes(ptr_type_node)), costs.size(), HC_OP_COUNT);
}

} // namespace nx
