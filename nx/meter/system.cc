#include "nx/meter/system.h"

#include "nx/meter/cxx.h"
#include "nx/meter/trees.h"

namespace nx
{

void keep_system_layout(tree declaration)
{
    if (TARGET_64BIT || TREE_CODE(declaration) != FIELD_DECL || !is_from_system(declaration) ||
        DECL_USER_ALIGN(declaration) || DECL_PACKED(declaration)) {
        return;
    }
    tree type = TREE_TYPE(declaration);
    if (TYPE_P(type) && TYPE_ALIGN(type) == 64 && !TYPE_USER_ALIGN(type) &&
        !RECORD_OR_UNION_TYPE_P(strip_array_types(type)) && !DECL_INITIAL(declaration)) {
        SET_DECL_ALIGN(declaration, 32);
        DECL_PACKED(declaration) = DECL_USER_ALIGN(declaration) = 1;
    }
}

static bool is_errno(tree node)
{
    return VAR_P(node) && TREE_PUBLIC(node) && strcmp(name_of(node), "errno") == 0;
}

/* GCC's own way to skip shared subtrees would pass over every use but the first. */
static tree replace_errno(tree *node, int *deeper, void *seen)
{
    bool is_address = TREE_CODE(*node) == ADDR_EXPR;
    if (is_errno(is_address ? TREE_OPERAND(*node, 0) : *node)) {
        tree type = build_function_type_list(integer_ptr_type_node, NULL_TREE);
        tree locate = external_function("__errno_location", type);
        TREE_READONLY(locate) = 1;
        tree place = build_call_expr(locate, 0);
        *node = is_address ? fold_convert(TREE_TYPE(*node), place)
                           : build1(INDIRECT_REF, integer_type_node, place);
    } else if (TREE_CODE(*node) == DECL_EXPR && TREE_CODE(DECL_EXPR_DECL(*node)) == FUNCTION_DECL) {
        share_errno(DECL_EXPR_DECL(*node));
    }
    *deeper = static_cast<std::set<tree> *>(seen)->insert(*node).second;
    return NULL_TREE;
}

void share_errno(tree function)
{
    std::set<tree> seen;
    walk_tree(&DECL_SAVED_TREE(function), replace_errno, &seen, nullptr);
}

bool is_library_wrapper(tree function)
{
    return leave_to_library(function) ||
           (DECL_EXTERNAL(function) && is_from_system(function) &&
            lookup_attribute("artificial", DECL_ATTRIBUTES(function)));
}

void allow_trampolines(function *body)
{
    tree type = build_function_type_list(void_type_node, NULL_TREE);
    for (gcall *call : calls_in(body)) {
        if (gimple_call_builtin_p(call, BUILT_IN_INIT_TRAMPOLINE)) {
            auto at = gsi_for_stmt(call);
            gcall *request = gimple_build_call(external_function("nx_allow_trampolines", type), 0);
            gsi_insert_before(&at, request, GSI_SAME_STMT);
        }
    }
}

} // namespace nx
