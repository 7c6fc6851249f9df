#include "nx/meter/period.h"

#include "nx/libc/table.h"
#include "nx/meter/trees.h"

/* The Fortran compiler, which loads the plugin too, has no such variable. */
extern cpp_reader *parse_in __attribute__((weak));

namespace nx
{

void succeed_at_end_of_main(function *body)
{
    if (!MAIN_NAME_P(DECL_NAME(body->decl)) || !TREE_PUBLIC(body->decl) ||
        !DECL_FILE_SCOPE_P(body->decl)) {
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

void give_exit_a_status(function *body)
{
    for (gcall *call : calls_in(body)) {
        const char *callee = external_callee(call);
        if (!callee || gimple_call_num_args(call) > 0 || !nx_library_lists("exit exit_", callee)) {
            continue;
        }
        tree status = lang_GNU_C() ? integer_zero_node : null_pointer_node;
        gcall *whole = gimple_build_call(gimple_call_fndecl(call), 1, status);
        gimple_call_set_fntype(
            whole, build_function_type_list(void_type_node, TREE_TYPE(status), NULL_TREE));
        gimple_call_set_ctrl_altering(whole, gimple_call_ctrl_altering_p(call));
        auto at = gsi_for_stmt(call);
        gsi_replace(&at, whole, false);
    }
}

static void forget_promises_of(tree procedure)
{
    bool library = DECL_EXTERNAL(procedure) && nx_library_charge_of(library_name_of(procedure));
    if (library || nx_library_lists("_gfortran_*", name_of(procedure))) {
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
    for (gcall *call : calls_in(body)) {
        /* The program may have its own operator new. */
        gimple_call_set_from_new_or_delete(call, false);
        tree callee = gimple_call_fndecl(call);
        if (!callee || DECL_IS_UNDECLARED_BUILTIN(callee)) {
            continue;
        }
        forget_promises_of(callee);
        if (lang_GNU_Fortran()) {
            tree type = gimple_call_fntype(call);
            tree attributes = TYPE_ATTRIBUTES(TREE_TYPE(callee));
            gimple_call_set_fntype(call, build_type_attribute_variant(type, attributes));
        }
    }
}

void allow_varargs(function *body)
{
    std::vector<tree> types;
    const char *last = "";
    for (tree parameter = DECL_ARGUMENTS(body->decl); parameter;
         parameter = DECL_CHAIN(parameter)) {
        types.push_back(DECL_ARG_TYPE(parameter));
        last = name_of(parameter);
    }
    if (strcmp(last, "nx_va_alist") != 0) {
        return;
    }
    TREE_TYPE(body->decl) = build_varargs_function_type_array(
        TREE_TYPE(TREE_TYPE(body->decl)), static_cast<int>(types.size()), types.data());
    body->stdarg = 1;
    /* Its callers still have the old type, so they must learn nothing about it. */
    DECL_UNINLINABLE(body->decl) = 1;
    DECL_ATTRIBUTES(body->decl) = make_attribute("noipa", "", DECL_ATTRIBUTES(body->decl));
    for (gcall *call : calls_in(body)) {
        const char *callee = external_callee(call);
        if (callee && strcmp(callee, "nx_va_start") == 0) {
            auto at = gsi_for_stmt(call);
            gsi_replace(&at,
                        gimple_build_call(builtin_decl_explicit(BUILT_IN_VA_START), 2,
                                          gimple_call_arg(call, 0), integer_zero_node),
                        false);
        }
    }
}

static bool is_only_quoted(const cpp_macro *macro, unsigned parameter)
{
    std::string name = reinterpret_cast<const char *>(NODE_NAME(macro->parm.params[parameter]));
    bool quoted = false;
    for (const cpp_token *token = macro->exp.tokens; token < macro->exp.tokens + macro->count;
         token++) {
        if (token->type == CPP_MACRO_ARG && token->val.macro_arg.arg_no == parameter + 1) {
            return false;
        }
        if (token->type == CPP_STRING || token->type == CPP_CHAR) {
            const char *text = reinterpret_cast<const char *>(token->val.str.text);
            quoted |= name == std::string(text + 1, token->val.str.len - 2);
        }
    }
    return quoted;
}

void note_traditional_macros()
{
    auto visit = [](cpp_reader *, cpp_hashnode *node, void *) {
        const cpp_macro *macro = cpp_user_macro_p(node) ? node->value.macro : nullptr;
        for (unsigned i = 0; macro && !macro->syshdr && i < macro->paramc; i++) {
            if (is_only_quoted(macro, i)) {
                inform(macro->line, "this macro has a parameter only between quotes");
            }
        }
        return 1;
    };
    if (lang_GNU_C() && !flag_syntax_only) {
        cpp_forall_identifiers(parse_in, visit, nullptr);
    }
}

void describe_routines_by_symbol()
{
    static const auto plain_name = lang_hooks.dwarf_name;
    if (lang_GNU_Fortran() && debug_info_level == DINFO_LEVEL_TERSE) {
        lang_hooks.dwarf_name = [](tree declaration, int verbosity) {
            return TREE_CODE(declaration) == FUNCTION_DECL && TREE_PUBLIC(declaration)
                       ? IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration))
                       : plain_name(declaration, verbosity);
        };
    }
}

} // namespace nx
