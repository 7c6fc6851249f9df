#include "nx/meter/period.h"

#include "nx/meter/library.h"
#include "nx/meter/trees.h"

namespace nx
{

static bool is_nx_call(const char *name)
{
    return nx_library_lists(NX_CALL_NAMES, name + (name[0] == '_'));
}

void allow_redeclaration(tree declaration)
{
    if (!lang_GNU_C() || TREE_CODE(declaration) != FUNCTION_DECL || DECL_INITIAL(declaration) ||
        !TREE_PUBLIC(declaration)) {
        return;
    }
    if (!DECL_IN_SYSTEM_HEADER(declaration) && prototype_p(TREE_TYPE(declaration)) &&
        !is_nx_call(name_of(declaration))) {
        return;
    }
    if (!fndecl_built_in_p(declaration)) {
        set_decl_built_in_function(declaration, BUILT_IN_NORMAL, BUILT_IN_NONE);
    }
    DECL_LANG_FLAG_3(declaration) = 0; /* the C front end's C_DECL_DECLARED_BUILTIN */
}

void end_redeclarations()
{
    cgraph_node *node;
    FOR_EACH_FUNCTION(node)
    {
        if (fndecl_built_in_p(node->decl, BUILT_IN_NONE)) {
            set_decl_built_in_function(node->decl, NOT_BUILT_IN, 0);
        }
    }
}

void succeed_at_end_of_main(function *body)
{
    if (!MAIN_NAME_P(DECL_NAME(body->decl)) || !TREE_PUBLIC(body->decl)) {
        return;
    }
    tree type = build_function_type_list(void_type_node, integer_type_node, NULL_TREE);
    for (edge way : *EXIT_BLOCK_PTR_FOR_FN(body)->preds) {
        auto end = gsi_last_bb(way->src);
        auto *leave = safe_dyn_cast<greturn *>(gsi_stmt(end));
        if (leave && !gimple_return_retval(leave)) {
            gcall *call = gimple_build_call(external_function("exit", type), 1, integer_zero_node);
            gimple_set_location(call, body->function_end_locus);
            gsi_insert_before(&end, call, GSI_SAME_STMT);
        }
    }
}

static void forget_promises_of(tree procedure)
{
    bool library = DECL_EXTERNAL(procedure) && nx_library_charge_of(name_of(procedure));
    if (library || startswith(name_of(procedure), "_gfortran_")) {
        return;
    }
    TREE_READONLY(procedure) = DECL_PURE_P(procedure) = 0;
    tree type = TREE_TYPE(procedure);
    if (lookup_attribute("fn spec", TYPE_ATTRIBUTES(type))) {
        tree rest = remove_attribute("fn spec", copy_list(TYPE_ATTRIBUTES(type)));
        TREE_TYPE(procedure) = build_type_attribute_variant(type, rest);
    }
}

void forget_promises(function *body)
{
    forget_promises_of(body->decl);
    basic_block block;
    FOR_EACH_BB_FN(block, body)
    {
        for (gimple *statement : statements_of(block)) {
            auto *call = dyn_cast<gcall *>(statement);
            tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
            if (callee && !DECL_IS_UNDECLARED_BUILTIN(callee)) {
                forget_promises_of(callee);
                if (lang_GNU_Fortran()) {
                    tree type = gimple_call_fntype(call);
                    tree attributes = TYPE_ATTRIBUTES(TREE_TYPE(callee));
                    gimple_call_set_fntype(call, build_type_attribute_variant(type, attributes));
                }
            }
        }
    }
}

} // namespace nx
