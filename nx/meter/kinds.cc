#include "nx/meter/kinds.h"

#include "nx/libc/table.h"
#include "nx/meter/loops.h"
#include "nx/meter/signatures.h"
#include "nx/meter/trees.h"

namespace nx
{
namespace
{

std::map<std::string, std::string> misfits;

/* Period programs carve arrays of any type out of one workspace. So an argument's type is
 * believed only if an option has changed what that type is. */
bool reals_are_changed()
{
    return flag_default_real_8 || flag_default_real_10 || flag_default_real_16 || flag_real4_kind ||
           flag_real8_kind;
}

bool integers_are_changed()
{
    return flag_default_integer || flag_integer4_kind;
}

tree element_of(tree type)
{
    type = strip_array_types(type);
    return TREE_CODE(type) == COMPLEX_TYPE ? TREE_TYPE(type) : type;
}

/* The kind, as Fortran numbers them, if `type` is made of reals; else 0. */
int real_kind(tree type)
{
    type = element_of(type);
    return SCALAR_FLOAT_TYPE_P(type) ? TYPE_PRECISION(type) / BITS_PER_UNIT : 0;
}

bool is_wide_integer(tree type)
{
    type = element_of(type);
    return integers_are_changed() && INTEGRAL_TYPE_P(type) && int_size_in_bytes(type) == 8;
}

/* What an argument points to. An allocatable array's address has no type, but gfortran has made
 * the procedure's type from the arguments. */
tree referent(const gcall *call, unsigned index)
{
    tree type = TREE_TYPE(gimple_call_arg(call, index));
    if (POINTER_TYPE_P(type) && VOID_TYPE_P(TREE_TYPE(type))) {
        tree parameter =
            chain_index(static_cast<int>(index), TYPE_ARG_TYPES(gimple_call_fntype(call)));
        type = parameter ? TREE_VALUE(parameter) : type;
    }
    return POINTER_TYPE_P(type) ? TREE_TYPE(type) : void_type_node;
}

/* The lengths of strings come last, so any other value shows a call by BIND(C) or %VAL. */
bool passes_values(const gcall *call)
{
    bool after_value = false;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        bool is_pointer = POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i)));
        if (is_pointer ? after_value : i == 0) {
            return true;
        }
        after_value = !is_pointer;
    }
    return false;
}

/* The routines of nx/blas/by_value.c, without their first letter. An argument is an integer, an
 * address, or a real of the routine's precision. */
const struct {
    const char *stems;
    const char *arguments;
    bool returns_real;
} BY_VALUE[] = {
    {"axpy", "irpipi", false},     {"scal fill", "irpi", false},
    {"copy swap", "ipipi", false}, {"dot", "ipipi", true},
    {"nrm2 asum", "ipi", true},    {"neg amax", "ipi", false},
    {"rot", "ipipirr", false},     {"rotg", "pppp", false},
    {"svtvp", "irpipipi", false},  {"vadd vsub vmul vdiv vmax", "ipipipi", false},
};

class library_call
{
  public:
    explicit library_call(gcall *written);
    void fit();

  private:
    void refuse(const std::string &reason) const;
    void refuse_real(int kind, int wanted) const;
    void refuse_integer() const;
    void check_argument(unsigned index);
    void check_numerical(tree type, bool is_result) const;
    void check_result();
    gimple_seq fitting_code(tree result) const;
    void replace() const;
    void fit_values(const char *arguments, machine_mode real);
    bool fit_by_value();

    gcall *call;
    std::string name;
    std::string symbol;
    signature wanted;
    std::string target;
    bool converts_result = false;
    std::vector<tree> narrow_results;
    std::map<unsigned, tree> converted_arguments; /* the type that each must have */
};

library_call::library_call(gcall *written)
    : call(written), name(name_of(gimple_call_fndecl(call))), symbol(external_callee(call)),
      wanted(signature_of(name)), target(name + "_")
{
}

void library_call::refuse(const std::string &reason) const
{
    std::string message = name + " " + reason;
    if (wanted.library == home::STATIC) {
        error_at(gimple_location(call), "%s", message.c_str());
        return;
    }
    expanded_location place = expand_location(gimple_location(call));
    misfits.emplace(symbol, std::string(place.file ? place.file : main_input_filename) + ":" +
                                std::to_string(place.line) + ": " + message);
}

void library_call::refuse_real(int kind, int wanted_kind) const
{
    refuse("takes REAL*" + std::to_string(wanted_kind) + ", and the options make this REAL*" +
           std::to_string(kind) + "; give its size, or call the routine for that precision");
}

void library_call::refuse_integer() const
{
    refuse("takes INTEGER*4, and the options make this INTEGER*8; build it without them");
}

void library_call::check_argument(unsigned index)
{
    tree type = referent(call, index);
    char letter = wanted.arguments[index];
    int kind = reals_are_changed() ? real_kind(type) : 0;
    bool is_array =
        letter == INTEGER_ARRAY || (letter == TWO_WORDS && TREE_CODE(type) == ARRAY_TYPE);
    bool has_wide_integers = is_array && is_wide_integer(type);
    if (wanted.has_wide_form &&
        ((letter == SINGLE && kind == 8) || (has_wide_integers && TARGET_64BIT))) {
        target = "nx_wide_" + name + "_";
    } else if (kind && ((letter == SINGLE && kind != 4) || (letter == DOUBLE && kind != 8))) {
        refuse_real(kind, letter == SINGLE ? 4 : 8);
    } else if (has_wide_integers || (letter == CALLBACK && integers_are_changed())) {
        refuse_integer();
    } else if (letter == INTEGER_RESULT && is_wide_integer(type)) {
        narrow_results.push_back(gimple_call_arg(call, index));
    }
}

/* Some double routines take singles too, as DSGESV does; but none of them is made so by -r8. */
void library_call::check_numerical(tree type, bool is_result) const
{
    int kind = reals_are_changed() || (is_result && flag_f2c) ? real_kind(type) : 0;
    int wanted_kind = strchr("sc", name[name[0] == 'i']) ? 4 : 8;
    if (kind > wanted_kind || (kind && kind < wanted_kind && flag_real8_kind == 4)) {
        refuse_real(kind, wanted_kind);
    } else if (wanted.library == home::LAPACK && is_wide_integer(type)) {
        refuse_integer();
    }
}

void library_call::check_result()
{
    tree type = gimple_call_return_type(call);
    if (COMPLEX_MODE_P(wanted.result) && TYPE_MODE(type) != wanted.result) {
        refuse("returns a COMPLEX value, and is called as another type or with -ff2c");
    } else if (wanted.result != E_VOIDmode) {
        converts_result = (INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type)) &&
                          TYPE_MODE(type) != wanted.result;
    } else if (wanted.library == home::LAPACK) {
        check_numerical(type, true);
    }
}

gimple_seq library_call::fitting_code(tree result) const
{
    tree type = gimple_call_fntype(call);
    if (!converted_arguments.empty()) {
        type = build_function_type(TREE_TYPE(type), NULL_TREE);
    }
    if (converts_result) {
        type = build_function_type(lang_hooks.types.type_for_mode(wanted.result, 0), NULL_TREE);
    }
    auto *fitting = as_a<gcall *>(gimple_copy(call));
    if (target != symbol) {
        gimple_call_set_fndecl(fitting, external_function(target, type));
    }
    gimple_call_set_fntype(fitting, type);
    tree value = result ? create_tmp_reg(TREE_TYPE(type)) : NULL_TREE;
    gimple_call_set_lhs(fitting, value);
    gimple_seq code = nullptr;
    for (const auto &[index, argument_type] : converted_arguments) {
        tree argument = create_tmp_reg(argument_type);
        append_assignment(&code, argument,
                          fold_convert(argument_type, gimple_call_arg(call, index)));
        gimple_call_set_arg(fitting, index, argument);
    }
    gimple_seq_add_stmt(&code, fitting);
    if (result) {
        append_assignment(&code, result, fold_convert(TREE_TYPE(result), value));
    }
    tree any_alias = build_int_cst(build_pointer_type(char_type_node), 0);
    for (tree address : narrow_results) {
        tree narrow = build2(MEM_REF, intSI_type_node, address, any_alias);
        append_assignment(&code, build2(MEM_REF, intDI_type_node, address, any_alias),
                          fold_convert(intDI_type_node, narrow));
    }
    gimple_seq_set_location(code, gimple_location(call));
    return code;
}

void library_call::replace() const
{
    /* A temporary may be assigned only once, so both calls leave their result in a variable. */
    auto at = gsi_for_stmt(call);
    tree result = NULL_TREE;
    if (tree written = gimple_call_lhs(call)) {
        result = create_tmp_reg(TREE_TYPE(written));
        gimple_call_set_lhs(call, result);
        gsi_insert_after(&at, gimple_build_assign(written, result), GSI_SAME_STMT);
    }
    if (wanted.library == home::STATIC) {
        gsi_insert_seq_before(&at, fitting_code(result), GSI_SAME_STMT);
        gsi_remove(&at, true);
        return;
    }
    basic_block after = split_block(gimple_bb(call), call)->dest;
    gsi_prev(&at);
    basic_block test = gimple_bb(call);
    split_block(test, gsi_end_p(at) ? nullptr : gsi_stmt(at));
    basic_block fitting = create_empty_bb(test);
    add_bb_to_loop(fitting, test->loop_father);
    make_single_succ_edge(fitting, after, EDGE_FALLTHRU);
    auto start = gsi_start_bb(fitting);
    gsi_insert_seq_after(&start, fitting_code(result), GSI_NEW_STMT);

    tree type = build_function_type_list(integer_type_node, ptr_type_node, NULL_TREE);
    tree is_own = build_call_expr(external_function("nx_is_own_routine", type), 1,
                                  build_fold_addr_expr(gimple_call_fndecl(call)));
    branch_if(test, build2(EQ_EXPR, boolean_type_node, is_own, integer_zero_node), fitting, true);
}

/* With no prototype, C passes a float as a double, and an int as an int whatever is wanted. */
void library_call::fit_values(const char *arguments, machine_mode real)
{
    bool fits = gimple_call_num_args(call) == strlen(arguments);
    for (unsigned i = 0; fits && arguments[i]; i++) {
        tree type = TREE_TYPE(gimple_call_arg(call, i));
        machine_mode mode = arguments[i] == 'r' ? real : E_SImode;
        bool is_number = INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type);
        fits = arguments[i] == 'p' ? POINTER_TYPE_P(type) : is_number;
        if (is_number && TYPE_MODE(type) != mode) {
            converted_arguments[i] = lang_hooks.types.type_for_mode(mode, 0);
        }
    }
    if (!fits) {
        refuse("takes " + std::to_string(strlen(arguments)) +
               " arguments, with numbers by value; to pass addresses, call " + name + "_");
    } else if (SCALAR_FLOAT_MODE_P(wanted.result) && gimple_call_lhs(call) &&
               !SCALAR_FLOAT_TYPE_P(gimple_call_return_type(call))) {
        refuse("returns a real number, and is not declared so; add: double " + name + "();");
    } else {
        check_result();
        if ((converts_result || !converted_arguments.empty()) && !stmt_ends_bb_p(call)) {
            replace();
        }
    }
}

/* Returns whether the call is to a routine that takes values. */
bool library_call::fit_by_value()
{
    bool is_index = name == "isamax" || name == "idamax";
    char letter = name[is_index];
    for (const auto &row : BY_VALUE) {
        if (symbol == name && (letter == 's' || letter == 'd') &&
            nx_library_lists(row.stems, name.c_str() + is_index + 1)) {
            machine_mode real = letter == 's' ? E_SFmode : E_DFmode;
            machine_mode result = is_index ? E_SImode : row.returns_real ? real : E_VOIDmode;
            wanted = {home::BLAS, result, "", false};
            target = symbol;
            fit_values(row.arguments, real);
            return true;
        }
    }
    return false;
}

void library_call::fit()
{
    if (fit_by_value() || !lang_GNU_Fortran()) {
        return;
    }
    bool is_numerical = wanted.library == home::BLAS || wanted.library == home::LAPACK;
    bool is_respelt = symbol == (flag_underscoring ? name + "__" : name) && !is_numerical;
    if (wanted.library == home::NONE ||
        (symbol != target && (!is_respelt || passes_values(call)))) {
        return;
    }
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        if (i < wanted.arguments.size()) {
            check_argument(i);
        } else if (is_numerical) {
            check_numerical(referent(call, i), false);
        }
    }
    check_result();
    if (target == symbol && !converts_result && narrow_results.empty()) {
        return;
    }
    if (stmt_ends_bb_p(call)) {
        refuse("cannot be adapted to the kinds of this call under -fexceptions");
    } else {
        replace();
    }
}

void write_string(FILE *assembly, const std::string &text)
{
    fputs("\t.string ", assembly);
    output_quoted_string(assembly, text.c_str());
    fputc('\n', assembly);
}

} // namespace

void fit_fortran_calls(function *body)
{
    for (gcall *call : calls_in(body)) {
        if (external_callee(call)) {
            library_call(call).fit();
        }
    }
}

void write_misfits(FILE *assembly)
{
    for (const auto &[symbol, reason] : misfits) {
        fputs("\t.pushsection .nx_misfits\n", assembly);
        write_string(assembly, symbol);
        write_string(assembly, reason);
        fputs("\t.popsection\n", assembly);
    }
}

} // namespace nx
