#include "nx/meter/trees.h"

namespace nx
{

static tree kept;

const ggc_root_tab kept_roots[] = {
    {&kept, 1, sizeof kept, &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node}, LAST_GGC_ROOT_TAB};

tree keep(tree node)
{
    kept = tree_cons(NULL_TREE, node, kept);
    return node;
}

const char *name_of(tree declaration)
{
    return DECL_NAME(declaration) ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : "";
}

const char *library_name_of(tree routine)
{
    if (lang_GNU_CXX()) {
        const char *symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(routine));
        return strncmp(symbol, "_Z", 2) == 0 ? symbol : name_of(routine);
    }
    bool is_users = lang_GNU_Fortran() && !fndecl_built_in_p(routine);
    return is_users ? IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(routine)) : name_of(routine);
}

/* nxcube's headers, GCC's and libstdc++'s are system headers too, but are kept elsewhere. */
bool is_from_system(tree declaration)
{
    return DECL_IN_SYSTEM_HEADER(declaration) &&
           strstr(DECL_SOURCE_FILE(declaration), "/usr/include/") &&
           !strstr(DECL_SOURCE_FILE(declaration), "/c++/");
}

const char *external_callee(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    return callee && DECL_EXTERNAL(callee) ? library_name_of(callee) : nullptr;
}

gassign *definition_of(tree operand)
{
    if (!operand || TREE_CODE(operand) != SSA_NAME) {
        return nullptr;
    }
    return safe_dyn_cast<gassign *>(SSA_NAME_DEF_STMT(operand));
}

std::vector<gimple *> statements_of(basic_block block)
{
    std::vector<gimple *> statements;
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        if (!is_gimple_debug(gsi_stmt(at))) {
            statements.push_back(gsi_stmt(at));
        }
    }
    return statements;
}

std::vector<gcall *> calls_in(function *body)
{
    std::vector<gcall *> calls;
    basic_block block;
    FOR_EACH_BB_FN(block, body)
    {
        for (gimple *statement : statements_of(block)) {
            if (auto *call = dyn_cast<gcall *>(statement)) {
                calls.push_back(call);
            }
        }
    }
    return calls;
}

void append_assignment(gimple_seq *code, tree target, tree expression)
{
    gimple_seq steps = nullptr;
    tree value = force_gimple_operand(unshare_expr(expression), &steps, true, NULL_TREE);
    gimple_seq_add_seq(code, steps);
    gimple_seq_add_stmt(code, gimple_build_assign(unshare_expr(target), value));
}

tree evaluated(gimple_seq *code, tree type, tree expression)
{
    tree value = create_tmp_reg(type);
    append_assignment(code, value, fold_convert(type, expression));
    return value;
}

tree external_function(const std::string &name, tree type)
{
    static std::map<std::string, tree> declared;
    tree &function = declared[name];
    if (!function) {
        function = keep(build_fn_decl(name.c_str(), type));
        SET_DECL_ASSEMBLER_NAME(function, DECL_NAME(function));
    }
    return function;
}

tree external_variable(const char *name, tree type)
{
    tree variable = keep(build_decl(UNKNOWN_LOCATION, VAR_DECL, get_identifier(name), type));
    SET_DECL_ASSEMBLER_NAME(variable, DECL_NAME(variable));
    TREE_PUBLIC(variable) = DECL_EXTERNAL(variable) = DECL_ARTIFICIAL(variable) = 1;
    TREE_ADDRESSABLE(variable) = 1;
    return variable;
}

} // namespace nx
