#include "nx/meter/count.h"

#include "nx/libc/table.h"
#include "nx/meter/trees.h"

namespace nx
{

static const nx_routine *library_charge(const gimple *statement)
{
    const auto *call = dyn_cast<const gcall *>(statement);
    const char *name = call ? external_callee(call) : nullptr;
    return name ? nx_library_charge_of(name) : nullptr;
}

bool needs_clock(const gimple *statement)
{
    if (!is_gimple_call(statement) || gimple_call_internal_p(statement)) {
        return gimple_code(statement) == GIMPLE_RETURN || gimple_code(statement) == GIMPLE_RESX;
    }
    const nx_routine *charge = library_charge(statement);
    return !charge || !charge->timeless;
}

tree bytes_moved(const gimple *statement)
{
    const nx_routine *charge = library_charge(statement);
    if (!charge || !charge->bytes_argument ||
        charge->bytes_argument > gimple_call_num_args(statement)) {
        return NULL_TREE;
    }
    tree bytes = gimple_call_arg(statement, charge->bytes_argument - 1);
    return INTEGRAL_TYPE_P(TREE_TYPE(bytes)) ? bytes : NULL_TREE;
}

bool is_in_memory(tree operand)
{
    for (; handled_component_p(operand); operand = TREE_OPERAND(operand, 0)) {
        if (TREE_CODE(operand) == ARRAY_REF) {
            return true;
        }
    }
    if (TREE_CODE(operand) != MEM_REF) {
        return false;
    }
    tree pointer = TREE_OPERAND(operand, 0);
    return TREE_CODE(pointer) != ADDR_EXPR &&
           (TREE_CODE(TREE_TYPE(pointer)) != REFERENCE_TYPE || !lang_GNU_Fortran());
}

split_address address_of(tree reference)
{
    poly_int64 size;
    poly_int64 bit;
    tree offset = NULL_TREE;
    machine_mode mode = VOIDmode;
    int ignored = 0;
    tree object =
        get_inner_reference(reference, &size, &bit, &offset, &mode, &ignored, &ignored, &ignored);
    offset = size_binop(PLUS_EXPR, offset ? fold_convert(sizetype, offset) : size_zero_node,
                        size_int(bits_to_bytes_round_down(bit)));
    if (TREE_CODE(object) == MEM_REF) {
        return {TREE_OPERAND(object, 0),
                size_binop(PLUS_EXPR, offset, fold_convert(sizetype, TREE_OPERAND(object, 1)))};
    }
    if ((!VAR_P(object) && TREE_CODE(object) != PARM_DECL) ||
        !AGGREGATE_TYPE_P(TREE_TYPE(object)) || (VAR_P(object) && DECL_HARD_REGISTER(object))) {
        return {NULL_TREE, NULL_TREE};
    }
    TREE_ADDRESSABLE(object) = 1;
    return {build_fold_addr_expr(object), offset};
}

memory_access access_of(const gimple *statement)
{
    if (!gimple_assign_single_p(statement) || gimple_clobber_p(statement) ||
        AGGREGATE_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)))) {
        return {NULL_TREE, false};
    }
    bool writes = is_in_memory(gimple_assign_lhs(statement));
    tree reference = writes ? gimple_assign_lhs(statement) : gimple_assign_rhs1(statement);
    return {is_in_memory(reference) && address_of(reference).base ? reference : NULL_TREE, writes};
}

static uint32_t parts_of(tree type)
{
    return TREE_CODE(type) == COMPLEX_TYPE ? 2 : 1;
}

static void add_copy(tree type, counts &total)
{
    total[HC_OP_COPY_BYTE] += static_cast<uint32_t>(MAX(int_size_in_bytes(type), 0));
}

static void add_real_operation(tree_code code, tree type, counts &total)
{
    bool single = int_size_in_bytes(type) <= 4 * parts_of(type);
    uint32_t &adds = total[single ? HC_OP_SINGLE_ADD : HC_OP_DOUBLE_ADD];
    uint32_t &multiplies = total[single ? HC_OP_SINGLE_MULTIPLY : HC_OP_DOUBLE_MULTIPLY];
    uint32_t &divides = total[single ? HC_OP_SINGLE_DIVIDE : HC_OP_DOUBLE_DIVIDE];
    bool complex = parts_of(type) == 2;
    if (code == MULT_EXPR) {
        multiplies += complex ? 4 : 1;
        adds += complex ? 2 : 0;
    } else if (code == RDIV_EXPR) {
        divides += complex ? 2 : 1;
        multiplies += complex ? 6 : 0;
        adds += complex ? 3 : 0;
    } else {
        adds += parts_of(type);
    }
}

static hc_operation integer_operation(const gassign *assignment)
{
    tree second = gimple_assign_rhs2(assignment);
    if (!second || integer_pow2p(second)) {
        return HC_OP_INTEGER;
    }
    switch (gimple_assign_rhs_code(assignment)) {
    case MULT_EXPR:
        return HC_OP_INTEGER_MULTIPLY;
    case TRUNC_DIV_EXPR:
    case TRUNC_MOD_EXPR:
    case FLOOR_DIV_EXPR:
    case FLOOR_MOD_EXPR:
    case CEIL_DIV_EXPR:
        return HC_OP_INTEGER_DIVIDE;
    default:
        return HC_OP_INTEGER;
    }
}

static void add_move(const gassign *assignment, counts &total)
{
    tree target = gimple_assign_lhs(assignment);
    tree type = TREE_TYPE(target);
    if (AGGREGATE_TYPE_P(type)) {
        add_copy(type, total);
        return;
    }
    total[HC_OP_LOAD] += is_in_memory(gimple_assign_rhs1(assignment)) ? parts_of(type) : 0;
    total[HC_OP_STORE] += is_in_memory(target) ? parts_of(type) : 0;
}

void counter::add_assignment(gassign *assignment, counts &total) const
{
    tree_code code = gimple_assign_rhs_code(assignment);
    tree result = gimple_assign_lhs(assignment);
    tree operand_type = TREE_TYPE(gimple_assign_rhs1(assignment));
    if (gimple_clobber_p(assignment) || code == PAREN_EXPR || code == COMPLEX_EXPR) {
        return;
    }
    if (gimple_assign_single_p(assignment)) {
        add_move(assignment, total);
    } else if (code == FLOAT_EXPR || code == FIX_TRUNC_EXPR || CONVERT_EXPR_CODE_P(code)) {
        total[HC_OP_CONVERT] += FLOAT_TYPE_P(operand_type) || FLOAT_TYPE_P(TREE_TYPE(result));
    } else if (FLOAT_TYPE_P(operand_type)) {
        add_real_operation(code, operand_type, total);
    } else if (TREE_CODE_CLASS(code) != tcc_comparison && !address_parts.count(result)) {
        /* The branch that follows an integer comparison pays for it. */
        total[integer_operation(assignment)]++;
    }
}

static void add_call(const gcall *call, counts &total)
{
    if (const nx_routine *charge = library_charge(call)) {
        total[charge->operation] += charge->count;
    } else {
        total[gimple_call_internal_p(call) ? HC_OP_INTEGER : HC_OP_CALL]++;
    }
}

void counter::add(gimple *statement, counts &total) const
{
    if (auto *assignment = dyn_cast<gassign *>(statement)) {
        add_assignment(assignment, total);
    } else if (auto *call = dyn_cast<gcall *>(statement)) {
        add_call(call, total);
    } else if (auto *condition = dyn_cast<gcond *>(statement)) {
        tree type = TREE_TYPE(gimple_cond_lhs(condition));
        if (FLOAT_TYPE_P(type)) {
            add_real_operation(MINUS_EXPR, type, total);
        }
        total[HC_OP_BRANCH]++;
    } else if (gimple_code(statement) == GIMPLE_SWITCH) {
        total[HC_OP_BRANCH] += 2;
        total[HC_OP_LOAD]++;
    } else if (gimple_code(statement) == GIMPLE_GOTO) {
        total[HC_OP_BRANCH]++;
    }
}

/* Notes the sums and products that `operand` is made of. Divisions and loads are real work. */
void counter::note_address(tree operand)
{
    gassign *definition = definition_of(operand);
    if (!definition || address_parts.count(operand)) {
        return;
    }
    tree_code code = gimple_assign_rhs_code(definition);
    if (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR ||
        code == POINTER_PLUS_EXPR || code == PAREN_EXPR || CONVERT_EXPR_CODE_P(code)) {
        address_parts.insert(operand);
        note_address(gimple_assign_rhs1(definition));
        note_address(gimple_assign_rhs2(definition));
    }
}

counter::counter(function *body)
{
    auto visit = [](tree *node, int *, void *data) -> tree {
        auto *self = static_cast<counter *>(static_cast<walk_stmt_info *>(data)->info);
        if (TREE_CODE(*node) == ARRAY_REF) {
            self->note_address(TREE_OPERAND(*node, 1));
        } else if (TREE_CODE(*node) == MEM_REF) {
            self->note_address(TREE_OPERAND(*node, 0));
        }
        return NULL_TREE;
    };
    basic_block block;
    FOR_EACH_BB_FN(block, body)
    {
        for (gimple *statement : statements_of(block)) {
            walk_stmt_info walk = {};
            walk.info = this;
            walk_gimple_op(statement, visit, &walk);
            if (is_gimple_assign(statement) &&
                gimple_assign_rhs_code(statement) == POINTER_PLUS_EXPR) {
                note_address(gimple_assign_rhs2(statement));
            }
        }
    }
}

} // namespace nx
