#include "nx/meter/buffers.h"

#include "nx/libc/table.h"
#include "nx/meter/count.h"
#include "nx/meter/loops.h"
#include "nx/meter/trees.h"

namespace nx
{
namespace
{

const int AS_DECLARED = 0;

/* Arguments count from 0. */
const struct buffer_argument {
    const char *calls;
    unsigned buffer;
    unsigned length;
    int unit_bytes;
} BUFFER_ARGUMENTS[] = {
    {"csend isend hsend hsendx gsendx crecv crecvx irecv irecvx hrecv hrecvx", 1, 2, 1},
    {"csendrecv isendrecv hsendrecv", 1, 2, 1},
    {"csendrecv isendrecv hsendrecv", 6, 7, 1},
    {"gopf gcol", 0, 1, 1},
    {"gopf", 2, 1, 1},
    {"gcol", 2, 3, 1},
    {"gdsum gdprod gdhigh gdlow", 0, 1, 8},
    {"gssum gsprod gshigh gslow", 0, 1, 4},
    {"gisum giprod gihigh gilow giand gior gixor gland glor glxor", 0, 1, AS_DECLARED}};

/* The NX call's plain name, whatever the language and the width. */
std::string plain_name(const gcall *call)
{
    std::string name = external_callee(call) ? external_callee(call) : "";
    name.erase(0, name.rfind("nx_int_", 0) == 0 ? strlen("nx_int_") : 0);
    name.erase(0, name.find_first_not_of('_'));
    return name.erase(name.find_last_not_of('_') + 1);
}

/* What `pointer` was made from, by arithmetic and conversions. */
tree origin_of(tree pointer)
{
    const gassign *definition = definition_of(pointer);
    tree_code code = definition ? gimple_assign_rhs_code(definition) : ERROR_MARK;
    return code == ADDR_EXPR || code == POINTER_PLUS_EXPR || CONVERT_EXPR_CODE_P(code)
               ? origin_of(gimple_assign_rhs1(definition))
               : pointer;
}

/* The function is declared to touch nothing of the program's, so that the optimiser
 * keeps what it knows. */
void call_if(tree condition, const char *name, const std::vector<tree> &arguments, gimple *before)
{
    auto previous = gsi_for_stmt(before);
    gsi_prev(&previous);
    basic_block block = gimple_bb(before);
    basic_block test = split_edge(gsi_end_p(previous) ? split_block_after_labels(block)
                                                      : split_block(block, gsi_stmt(previous)));
    basic_block onward = split_edge(single_succ_edge(test));
    basic_block rare = create_empty_bb(test);
    add_bb_to_loop(rare, test->loop_father);
    make_single_succ_edge(rare, onward, EDGE_FALLTHRU);
    branch_if(test, condition, rare, false);

    gimple_seq code = nullptr;
    auto_vec<tree> values;
    std::vector<tree> types;
    for (tree argument : arguments) {
        types.push_back(TREE_TYPE(argument));
        values.safe_push(create_tmp_reg(types.back()));
        append_assignment(&code, values.last(), argument);
    }
    tree callee = external_function(
        name,
        build_function_type_array(void_type_node, static_cast<int>(types.size()), types.data()));
    DECL_IS_NOVOPS(callee) = 1;
    if (!DECL_ATTRIBUTES(callee)) {
        DECL_ATTRIBUTES(callee) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    }
    gimple_seq_add_stmt(&code, gimple_build_call_vec(callee, values));
    gimple_seq_set_location(code, gimple_location(before));
    auto start = gsi_start_bb(rare);
    gsi_insert_seq_after(&start, code, GSI_NEW_STMT);
}

/* Only its low 32 bits count. Null if it is no integer. */
tree length_of(tree argument)
{
    tree type = TREE_TYPE(argument);
    if (POINTER_TYPE_P(type) && INTEGRAL_TYPE_P(TREE_TYPE(type))) {
        return fold_convert(integer_type_node, build_fold_indirect_ref(argument));
    }
    return INTEGRAL_TYPE_P(type) ? fold_convert(integer_type_node, argument) : NULL_TREE;
}

void guard_length(gcall *call, const buffer_argument &row)
{
    tree pointer = gimple_call_arg(call, row.buffer);
    tree origin = origin_of(pointer);
    tree local =
        TREE_CODE(origin) == ADDR_EXPR ? get_base_address(TREE_OPERAND(origin, 0)) : origin;
    tree length = length_of(gimple_call_arg(call, row.length));
    if (local == origin || !length || !auto_var_p(local) ||
        !tree_fits_shwi_p(DECL_SIZE_UNIT(local))) {
        return;
    }
    tree wide = long_long_integer_type_node;
    tree element = strip_array_types(TREE_TYPE(local));
    bool is_wide = INTEGRAL_TYPE_P(element) && int_size_in_bytes(element) == 8;
    int unit = row.unit_bytes != AS_DECLARED ? row.unit_bytes : is_wide ? 8 : 4;
    tree bytes =
        fold_build2(MULT_EXPR, wide, fold_convert(wide, length), build_int_cst(wide, unit));
    tree into = fold_build2(MINUS_EXPR, ssizetype, fold_convert(ssizetype, pointer),
                            fold_convert(ssizetype, build_fold_addr_expr(local)));
    tree room = fold_build2(MINUS_EXPR, wide, fold_convert(wide, DECL_SIZE_UNIT(local)),
                            fold_convert(wide, into));
    call_if(fold_build2(GT_EXPR, boolean_type_node, bytes,
                        fold_build2(MAX_EXPR, wide, room, build_zero_cst(wide))),
            "nx_meter_too_long", {bytes, room}, call);
}

void show_access(gimple *statement, tree address, tree bytes, bool writes)
{
    static tree flag = external_variable("nx_meter_is_checked", integer_type_node);
    call_if(build2(NE_EXPR, boolean_type_node, flag, integer_zero_node), "nx_meter_touch",
            {fold_convert(const_ptr_type_node, address), fold_convert(size_type_node, bytes),
             build_int_cst(integer_type_node, writes)},
            statement);
}

/* `named` has the origins of the buffers. */
bool may_be_buffer(tree operand, const std::vector<tree> &named)
{
    tree base =
        DECL_P(operand) || REFERENCE_CLASS_P(operand) ? get_base_address(operand) : NULL_TREE;
    if (!base || !(TREE_CODE(base) == MEM_REF ||
                   ((VAR_P(base) || TREE_CODE(base) == PARM_DECL) && may_be_aliased(base)))) {
        return false;
    }
    if (AGGREGATE_TYPE_P(TREE_TYPE(operand)) ||
        (TREE_CODE(operand) == MEM_REF && TREE_CODE(base) != MEM_REF)) {
        return true;
    }
    return std::any_of(named.begin(), named.end(), [&](tree origin) {
        if (TREE_CODE(origin) != ADDR_EXPR) {
            return TREE_CODE(base) == MEM_REF && TREE_OPERAND(base, 0) == origin;
        }
        tree part = operand;
        while (!operand_equal_p(part, TREE_OPERAND(origin, 0), 0) && handled_component_p(part)) {
            part = TREE_OPERAND(part, 0);
        }
        return operand_equal_p(part, TREE_OPERAND(origin, 0), 0);
    });
}

void show_operand(gimple *statement, tree operand, bool writes, const std::vector<tree> &named)
{
    HOST_WIDE_INT bytes = int_size_in_bytes(TREE_TYPE(operand));
    if (bytes <= 0 || !may_be_buffer(operand, named)) {
        return;
    }
    split_address parts = DECL_P(operand)
                              ? split_address{build_fold_addr_expr(operand), size_zero_node}
                              : address_of(operand);
    if (parts.base) {
        show_access(statement, fold_build_pointer_plus(parts.base, parts.offset),
                    size_int(contains_bitfld_component_ref_p(operand) ? 1 : bytes), writes);
    }
}

void show_accesses(gimple *statement, const std::vector<tree> &named)
{
    if (tree bytes = bytes_moved(statement)) {
        std::string name = plain_name(as_a<gcall *>(statement));
        name.erase(0, name.rfind("builtin_", 0) == 0 ? strlen("builtin_") : 0);
        unsigned written = name == "bcopy" ? 1 : nx_library_lists("memcmp bcmp", name.c_str()) * 2;
        for (unsigned i = 0; i < 2; i++) {
            if (POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(statement, i)))) {
                show_access(statement, gimple_call_arg(statement, i), bytes, i == written);
            }
        }
    } else if (gimple_assign_single_p(statement) && !gimple_clobber_p(statement) &&
               !access_of(statement).reference) {
        show_operand(statement, gimple_assign_rhs1(statement), false, named);
        show_operand(statement, gimple_assign_lhs(statement), true, named);
    }
}

} // namespace

void expose_buffers(function *body)
{
    std::vector<gimple *> statements;
    basic_block block;
    FOR_EACH_BB_FN(block, body)
    {
        std::vector<gimple *> more = statements_of(block);
        statements.insert(statements.end(), more.begin(), more.end());
    }
    std::vector<tree> named;
    for (gcall *call : calls_in(body)) {
        std::string name = plain_name(call);
        for (const buffer_argument &row : BUFFER_ARGUMENTS) {
            if (!name.empty() && nx_library_lists(row.calls, name.c_str()) &&
                MAX(row.buffer, row.length) < gimple_call_num_args(call)) {
                guard_length(call, row);
                if (name[0] == 'i') {
                    named.push_back(origin_of(gimple_call_arg(call, row.buffer)));
                }
            }
        }
    }
    for (size_t i = 0; i < statements.size() && !named.empty(); i++) {
        show_accesses(statements[i], named);
    }
}

} // namespace nx
