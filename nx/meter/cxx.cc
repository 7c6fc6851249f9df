#include "nx/meter/cxx.h"

#include <target.h>

#include "nx/libc/table.h"
#include "nx/meter/trees.h"

/* Fortran's compiler has no such variable. */
extern int flag_hosted __attribute__((weak));

namespace nx
{

/* What the user's options had set. */
static struct {
    int hosted;
    int no_inline;
    bool (*warn_func_return)(tree);
} chosen;

/* The functions of C that may be declared again in any way, and their symbols. */
static std::map<tree, tree> replaceable;

/* What replaces one without saying extern "C" would get a mangled name. */
static void keep_symbol(tree function)
{
    auto found = replaceable.find(function);
    if (found != replaceable.end() && !DECL_ASSEMBLER_NAME_SET_P(function)) {
        SET_DECL_ASSEMBLER_NAME(function, found->second);
    }
}

/* Only a freestanding main may be void, and only a hosted one has an implicit `return 0`. */
static void before_cxx_definition(void *data, void *)
{
    tree function = static_cast<tree>(data);
    if (function && strcmp(name_of(function), "main") == 0 && DECL_FILE_SCOPE_P(function) &&
        TREE_TYPE(TREE_TYPE(function)) == integer_type_node) {
        flag_hosted = chosen.hosted;
    }
}

/* GCC is about to mark the end of a function that has a type as unreachable, unless the target
 * excuses it. Period functions are int by default, and return nothing. */
static void on_cxx_definition(void *function, void *)
{
    keep_symbol(static_cast<tree>(function));
    targetm.warn_func_return = [](tree) { return false; };
}

static void after_cxx_definition(void *, void *)
{
    targetm.warn_func_return = chosen.warn_func_return;
}

static void after_cxx_file(void *, void *)
{
    flag_no_inline = chosen.no_inline;
}

/* With -O0 the front end would leave calls that it otherwise folds, and the meter would see them.
 * The macro __STDC_HOSTED__ has been defined by now. */
static void begin_cxx_file()
{
    chosen = {flag_hosted, flag_no_inline, targetm.warn_func_return};
    flag_hosted = flag_no_inline = 0;
#ifdef flag_fold_simple_inlines
    flag_fold_simple_inlines = 1;
#endif
    register_callback("meter", PLUGIN_START_PARSE_FUNCTION, before_cxx_definition, nullptr);
    register_callback("meter", PLUGIN_PRE_GENERICIZE, on_cxx_definition, nullptr);
    register_callback("meter", PLUGIN_FINISH_PARSE_FUNCTION, after_cxx_definition, nullptr);
    register_callback("meter", PLUGIN_ALL_IPA_PASSES_START, after_cxx_file, nullptr);
}

/* C++ will not take an int * for a long *, even with a warning. choose_widths sees which it got. */
static void take_any_integers(tree call)
{
    std::vector<tree> types;
    bool changed = false;
    for (tree each = TYPE_ARG_TYPES(TREE_TYPE(call)); each && each != void_list_node;
         each = TREE_CHAIN(each)) {
        tree type = TREE_VALUE(each);
        tree target = POINTER_TYPE_P(type) ? TYPE_MAIN_VARIANT(TREE_TYPE(type)) : NULL_TREE;
        if (target == long_integer_type_node || target == long_unsigned_type_node) {
            type = TYPE_READONLY(TREE_TYPE(type)) ? const_ptr_type_node : ptr_type_node;
            changed = true;
        }
        types.push_back(type);
    }
    if (changed && !stdarg_p(TREE_TYPE(call))) {
        TREE_TYPE(call) = build_function_type_array(TREE_TYPE(TREE_TYPE(call)),
                                                    static_cast<int>(types.size()), types.data());
    }
}

/* Period C++ that GCC refuses is tried again as C++98, so only that dialect need be lax. */
static bool is_period_libc(tree function)
{
    const char *name = name_of(function);
    return strcmp(lang_hooks.name, "GNU C++98") == 0 && TREE_PUBLIC(function) &&
           (is_from_system(function) || nx_library_charge_of(name) || strcmp(name, "exit") == 0);
}

/* GCC lets a declaration replace one of another type only if that has no place in the source. */
void note_cxx_declaration(tree declaration)
{
    if (!chosen.warn_func_return) {
        begin_cxx_file();
    }
    keep_symbol(declaration);
    if (TREE_CODE(declaration) != FUNCTION_DECL || DECL_INITIAL(declaration) ||
        !DECL_FILE_SCOPE_P(declaration) || current_function_decl) {
        return;
    }
    const char *name = name_of(declaration);
    bool is_call = nx_library_lists(NX_CALL_NAMES, name + (name[0] == '_'));
    if (is_call && DECL_IN_SYSTEM_HEADER(declaration)) {
        take_any_integers(declaration);
    }
    if ((is_call || is_period_libc(declaration)) &&
        strcmp(library_name_of(declaration), name) == 0) {
        DECL_SOURCE_LOCATION(declaration) = BUILTINS_LOCATION;
        replaceable[keep(declaration)] = keep(DECL_ASSEMBLER_NAME(declaration));
    }
}

bool leave_to_library(tree function)
{
    if (!lang_GNU_CXX() || !DECL_EXTERNAL(function)) {
        return false;
    }
    if (lookup_attribute("always_inline", DECL_ATTRIBUTES(function))) {
        return nx_library_charge_of(library_name_of(function)) &&
               lookup_attribute("gnu_inline", DECL_ATTRIBUTES(function));
    }
    DECL_UNINLINABLE(function) = 1;
    DECL_ATTRIBUTES(function) = make_attribute("noipa", "", DECL_ATTRIBUTES(function));
    return true;
}

} // namespace nx
