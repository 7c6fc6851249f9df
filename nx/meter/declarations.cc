#include "nx/meter/declarations.h"

#include "nx/libc/table.h"
#include "nx/meter/cxx.h"
#include "nx/meter/trees.h"

namespace nx
{

/* For each name, its first replaceable declaration. */
static std::map<std::string, tree> first_declared;

static bool is_replaceable(tree declaration)
{
    if (TREE_CODE(declaration) != FUNCTION_DECL || DECL_INITIAL(declaration) ||
        !TREE_PUBLIC(declaration) || DECL_DECLARED_INLINE_P(declaration)) {
        return false;
    }
    const char *name = name_of(declaration);
    return DECL_IN_SYSTEM_HEADER(declaration) || !prototype_p(TREE_TYPE(declaration)) ||
           nx_library_lists(NX_CALL_NAMES, name + (name[0] == '_'));
}

static void drop_prototype(tree declaration)
{
    TREE_TYPE(declaration) = build_function_type(TREE_TYPE(TREE_TYPE(declaration)), NULL_TREE);
}

/* GCC copies a built-in function's attributes and asm label to its own record of that function.
 * For those that only pose it has none, so they share one that nothing calls. */
static void pose_as_built_in(tree declaration)
{
    tree &record = builtin_info[BUILT_IN_NONE].decl;
    if (!record) {
        record = build_fn_decl("nx_posing", build_function_type(void_type_node, NULL_TREE));
    }
    set_decl_built_in_function(declaration, BUILT_IN_NORMAL, BUILT_IN_NONE);
}

void allow_redeclaration(tree declaration)
{
    if (lang_GNU_CXX()) {
        note_cxx_declaration(declaration);
    }
    if (!lang_GNU_C() || !is_replaceable(declaration)) {
        return;
    }
    if (!first_declared.count(name_of(declaration))) {
        first_declared[name_of(declaration)] = keep(declaration);
    }
    /* K&R's own getline is in countless programs, and is called before it is defined. */
    if (DECL_IN_SYSTEM_HEADER(declaration) && strcmp(name_of(declaration), "getline") == 0) {
        drop_prototype(declaration);
    }
    if (!fndecl_built_in_p(declaration)) {
        pose_as_built_in(declaration);
    }
    DECL_LANG_FLAG_3(declaration) = 0; /* the C front end's C_DECL_DECLARED_BUILTIN */
}

void allow_old_definition(tree function)
{
    if (!lang_GNU_C() || !function || prototype_p(TREE_TYPE(function))) {
        return;
    }
    auto first = first_declared.find(name_of(function));
    if (first == first_declared.end()) {
        return;
    }
    if (DECL_DECLARED_INLINE_P(function) && TREE_PUBLIC(function)) {
        /* The earlier declaration is what makes this an external definition, so it must stay. */
        DECL_LANG_FLAG_3(first->second) = 1;
    } else if (DECL_IN_SYSTEM_HEADER(first->second)) {
        drop_prototype(first->second);
        DECL_LANG_FLAG_6(first->second) = 1; /* the C front end's C_DECL_BUILTIN_PROTOTYPE */
    }
}

/* Whether a caller that expects the type `expected` would misread a result of the type `actual`. */
static bool is_misread(tree actual, tree expected)
{
    if (VOID_TYPE_P(actual) || VOID_TYPE_P(expected)) {
        return false;
    }
    if (INTEGRAL_TYPE_P(actual) && INTEGRAL_TYPE_P(expected)) {
        return false;
    }
    return TYPE_MODE(actual) != TYPE_MODE(expected);
}

static void square_with_use(tree function, tree used)
{
    tree actual = TREE_TYPE(TREE_TYPE(function));
    tree expected = TREE_TYPE(TREE_TYPE(used));
    if (is_misread(actual, expected)) {
        error_at(DECL_SOURCE_LOCATION(function),
                 "%qD returns %qT, but was called earlier as returning %qT; declare it first",
                 function, actual, expected);
    }
    /* The earlier calls find a static function only by its name, in the assembler. */
    DECL_PRESERVE_P(function) = 1;
}

void accept_definition(tree function)
{
    if (!lang_GNU_C()) {
        return;
    }
    auto first = first_declared.find(name_of(function));
    if (first != first_declared.end() && first->second != function && TREE_USED(first->second) &&
        !decl_function_context(function)) {
        square_with_use(function, first->second);
    }
    auto visit = [](tree *node, int *, void *) -> tree {
        allow_redeclaration(*node);
        return NULL_TREE;
    };
    walk_tree_without_duplicates(&DECL_SAVED_TREE(function), visit, nullptr);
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

} // namespace nx
