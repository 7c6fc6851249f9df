#include "nx/meter/progressions.h"

#include "nx/meter/count.h"
#include "nx/meter/trees.h"

namespace nx
{
namespace
{

/* Bounds the search through definitions, which may go round in circles. */
const int MOST_EVALUATIONS = 20000;

const progression UNKNOWN_VALUE = {NULL_TREE, NULL_TREE};

progression fixed(tree value)
{
    return {value, ssize_int(0)};
}

/* An unsigned step that has wrapped round goes backwards. */
tree as_step(tree value)
{
    return fold_convert(ssizetype, fold_convert(signed_type_for(TREE_TYPE(value)), value));
}

bool is_scalar_variable(tree operand)
{
    return operand && TREE_CODE(operand) != SSA_NAME &&
           (DECL_P(operand) || REFERENCE_CLASS_P(operand)) && !is_in_memory(operand);
}

bool is_positive(tree number)
{
    if (TREE_CODE(number) == MAX_EXPR) {
        return is_positive(TREE_OPERAND(number, 1));
    }
    return TREE_CODE(number) == INTEGER_CST && tree_int_cst_sgn(number) > 0;
}

progression combine(tree_code code, tree type, progression left, progression right)
{
    if (!left.first || !right.first) {
        return UNKNOWN_VALUE;
    }
    /* A divisor might be 0 until the loop has set it under another name. */
    if (operation_could_trap_p(code, false, false, right.first) && !is_positive(right.first)) {
        return UNKNOWN_VALUE;
    }
    tree first = fold_build2(code, type, left.first, right.first);
    if (left.is_fixed() && right.is_fixed()) {
        return fixed(first);
    }
    if (code == PLUS_EXPR || code == POINTER_PLUS_EXPR || code == MINUS_EXPR) {
        return {first, fold_build2(code == MINUS_EXPR ? MINUS_EXPR : PLUS_EXPR, ssizetype,
                                   left.step, right.step)};
    }
    if (left.is_fixed()) {
        std::swap(left, right);
    }
    return code == MULT_EXPR && right.is_fixed()
               ? progression{first,
                             fold_build2(MULT_EXPR, ssizetype, left.step, as_step(right.first))}
               : UNKNOWN_VALUE;
}

bool may_be_pointed_at(tree variable)
{
    tree home = get_base_address(variable);
    return !DECL_P(home) || TREE_ADDRESSABLE(home) || TREE_PUBLIC(home);
}

/* fixed_load makes these, and they no longer say what they stand for. */
bool is_early_load(tree operand)
{
    return TREE_CODE(operand) == MEM_REF &&
           TREE_TYPE(TREE_OPERAND(operand, 1)) == build_pointer_type(char_type_node);
}

} // namespace

bool is_whole(tree type)
{
    return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type);
}

bool is_same(tree one, tree other)
{
    return one && other && operand_equal_p(one, other, 0);
}

loop_reader::loop_reader(const inner_loop &read, const inner_loop *nested)
    : cycle(read), once_a_pass(read.every_pass)
{
    for (basic_block block : cycle.blocks) {
        for (gimple *statement : statements_of(block)) {
            places[statement] = statements.size();
            statements.push_back(statement);
        }
        if (nested && std::count(nested->blocks.begin(), nested->blocks.end(), block)) {
            once_a_pass.erase(block);
        }
    }
}

bool loop_reader::always_runs(size_t place) const
{
    return once_a_pass.count(gimple_bb(statements[place]));
}

std::vector<size_t> loop_reader::assignments_to(tree variable) const
{
    std::vector<size_t> found;
    for (size_t place = 0; place < statements.size(); place++) {
        if (is_same(gimple_get_lhs(statements[place]), variable)) {
            found.push_back(place);
        }
    }
    return found;
}

/* Whether the loop may change `operand` other than by name. It must not then be read early: a stale
 * pointer could lead anywhere. */
bool loop_reader::may_be_overwritten(tree operand) const
{
    tree type = TREE_TYPE(operand);
    tree home = get_base_address(operand);
    return std::any_of(statements.begin(), statements.end(), [&](gimple *statement) {
        tree target = gimple_get_lhs(statement);
        if (!target || is_gimple_reg(target)) {
            return false;
        }
        bool is_whole_structure = AGGREGATE_TYPE_P(TREE_TYPE(target));
        if (is_early_load(operand) && REFERENCE_CLASS_P(target) &&
            TYPE_MODE(TREE_TYPE(target)) == TYPE_MODE(type)) {
            return true;
        }
        if (is_in_memory(operand)) {
            return is_whole_structure ||
                   (POINTER_TYPE_P(type) && POINTER_TYPE_P(TREE_TYPE(target)) &&
                    may_be_pointed_at(target)) ||
                   (is_in_memory(target) && TYPE_MODE(TREE_TYPE(target)) == TYPE_MODE(type));
        }
        if (get_base_address(target) == home) {
            return is_whole_structure ||
                   (TREE_CODE(TREE_TYPE(home)) == UNION_TYPE && !is_same(target, operand));
        }
        return POINTER_TYPE_P(type) && POINTER_TYPE_P(TREE_TYPE(target)) && is_in_memory(target) &&
               !is_gimple_reg(operand);
    });
}

progression loop_reader::value(tree operand, size_t place)
{
    tree_code code = TREE_CODE(operand);
    if (!is_whole(TREE_TYPE(operand)) || TREE_THIS_VOLATILE(operand) ||
        ++evaluations > MOST_EVALUATIONS) {
        return UNKNOWN_VALUE;
    }
    if (code == SSA_NAME) {
        auto inside = places.find(SSA_NAME_DEF_STMT(operand));
        return inside == places.end() ? fixed(operand) : result(inside->second);
    }
    if (is_gimple_min_invariant(operand)) {
        return fixed(operand);
    }
    if (code == ADDR_EXPR) {
        progression at = address(TREE_OPERAND(operand, 0), place);
        return at.first ? progression{fold_convert(TREE_TYPE(operand), at.first), at.step} : at;
    }
    if ((DECL_P(operand) || REFERENCE_CLASS_P(operand)) && may_be_overwritten(operand)) {
        return UNKNOWN_VALUE;
    }
    if (is_scalar_variable(operand)) {
        return variable_value(operand, place);
    }
    if (UNARY_CLASS_P(operand) || BINARY_CLASS_P(operand)) {
        return operation(code, TREE_TYPE(operand), TREE_OPERAND(operand, 0),
                         BINARY_CLASS_P(operand) ? TREE_OPERAND(operand, 1) : NULL_TREE, place);
    }
    return REFERENCE_CLASS_P(operand) ? fixed_load(operand, place) : UNKNOWN_VALUE;
}

/* What the statement at `place` assigns. */
progression loop_reader::result(size_t place)
{
    auto *assignment = dyn_cast<gassign *>(statements[place]);
    if (!assignment || !always_runs(place) || gimple_num_ops(assignment) > 3) {
        return UNKNOWN_VALUE;
    }
    tree type = TREE_TYPE(gimple_assign_lhs(assignment));
    return operation(gimple_assign_single_p(assignment) ? NOP_EXPR
                                                        : gimple_assign_rhs_code(assignment),
                     type, gimple_assign_rhs1(assignment), gimple_assign_rhs2(assignment), place);
}

progression loop_reader::operation(tree_code code, tree type, tree left, tree right, size_t place)
{
    progression one = is_whole(type) ? value(left, place) : UNKNOWN_VALUE;
    if (!one.first) {
        return one;
    }
    if (right) {
        return combine(code, type, one, value(right, place));
    }
    if (CONVERT_EXPR_CODE_P(code) && (one.is_fixed() || TYPE_PRECISION(type) >= 32)) {
        return {fold_convert(type, one.first), one.step};
    }
    if (code == NEGATE_EXPR || one.is_fixed()) {
        return {fold_build1(code, type, one.first), fold_build1(NEGATE_EXPR, ssizetype, one.step)};
    }
    return UNKNOWN_VALUE;
}

progression loop_reader::variable_value(tree variable, size_t place)
{
    std::vector<size_t> updates = assignments_to(variable);
    if (updates.empty() || is_same(variable, stepping)) {
        return DECL_P(variable) || !updates.empty() ? fixed(variable) : fixed_load(variable, place);
    }
    auto later = std::lower_bound(updates.begin(), updates.end(), place);
    if (later != updates.begin()) {
        return result(*--later);
    }
    if (updates.size() > 1) {
        return UNKNOWN_VALUE;
    }
    tree step = stepping ? NULL_TREE : step_of(variable, updates[0]);
    tree first = step && !DECL_P(variable) ? fixed_load(variable, place).first : variable;
    return step && first ? progression{first, step} : UNKNOWN_VALUE;
}

/* What the statement at `update` adds to `variable`, if that is the same in every pass. */
tree loop_reader::step_of(tree variable, size_t update)
{
    stepping = variable;
    tree next = result(update).first;
    stepping = NULL_TREE;
    tree_code code = next ? TREE_CODE(next) : ERROR_MARK;
    if (code != PLUS_EXPR && code != POINTER_PLUS_EXPR && code != MINUS_EXPR) {
        return NULL_TREE;
    }
    bool is_second = code == PLUS_EXPR && is_same(TREE_OPERAND(next, 1), variable);
    tree added = TREE_OPERAND(next, is_second ? 0 : 1);
    auto find = [](tree *node, int *, void *sought) -> tree {
        return *node == sought ? *node : NULL_TREE;
    };
    if (!is_same(TREE_OPERAND(next, is_second ? 1 : 0), variable) ||
        walk_tree(&added, find, variable, nullptr)) {
        return NULL_TREE;
    }
    return code == MINUS_EXPR ? fold_build1(NEGATE_EXPR, ssizetype, as_step(added))
                              : as_step(added);
}

progression loop_reader::fixed_load(tree reference, size_t place)
{
    bool is_bits =
        TREE_CODE(reference) == BIT_FIELD_REF || contains_bitfld_component_ref_p(reference);
    progression at = is_bits ? UNKNOWN_VALUE : address(reference, place);
    if (!at.is_fixed()) {
        return UNKNOWN_VALUE;
    }
    tree any_alias = build_int_cst(build_pointer_type(char_type_node), 0);
    return fixed(build2(MEM_REF, TREE_TYPE(reference), at.first, any_alias));
}

progression loop_reader::address(tree reference, size_t place)
{
    split_address parts = address_of(reference);
    progression base = parts.base ? value(parts.base, place) : UNKNOWN_VALUE;
    return base.first
               ? combine(POINTER_PLUS_EXPR, TREE_TYPE(base.first), base, value(parts.offset, place))
               : base;
}

/* How many times in a row the test keeps control in the loop, or null. */
tree loop_reader::passes_of_test()
{
    comparison stay = condition_to_stay(cycle.exits.front());
    progression left = value(stay.left, test());
    progression right = left.first ? value(stay.right, test()) : UNKNOWN_VALUE;
    if (!right.first) {
        return NULL_TREE;
    }
    /* The difference of two such numbers can be too great to keep its sign. */
    tree type = TREE_TYPE(left.first);
    if (TYPE_UNSIGNED(type) && INTEGRAL_TYPE_P(type) &&
        (stay.code == LT_EXPR || stay.code == GT_EXPR)) {
        tree greater = fold_build2(MAX_EXPR, type, left.first, fold_convert(type, right.first));
        (stay.code == LT_EXPR ? right : left).first = greater;
    }
    tree wide = long_long_integer_type_node;
    auto widened = [&](tree number) {
        bool is_pointer = POINTER_TYPE_P(TREE_TYPE(number));
        return fold_convert(wide, is_pointer ? fold_convert(sizetype, number) : number);
    };
    tree gap = fold_build2(MINUS_EXPR, wide, widened(right.first), widened(left.first));
    tree step = widened(fold_build2(MINUS_EXPR, ssizetype, left.step, right.step));
    if (stay.code == GT_EXPR || stay.code == GE_EXPR || stay.code == NE_EXPR) {
        tree_code turn = stay.code == NE_EXPR ? ABS_EXPR : NEGATE_EXPR;
        gap = fold_build1(turn, wide, gap);
        step = fold_build1(turn, wide, step);
    }
    if (stay.code == EQ_EXPR || (TREE_CODE(step) == INTEGER_CST && tree_int_cst_sgn(step) <= 0)) {
        return NULL_TREE;
    }
    bool is_inclusive = stay.code == LE_EXPR || stay.code == GE_EXPR;
    step = fold_build2(MAX_EXPR, wide, step, build_one_cst(wide));
    tree spare = fold_build2(MINUS_EXPR, wide, step, build_int_cst(wide, !is_inclusive));
    return fold_build2(TRUNC_DIV_EXPR, wide, fold_build2(PLUS_EXPR, wide, gap, spare), step);
}

size_t loop_reader::test() const
{
    return places.at(statements_of(cycle.exits.front()->src).back());
}

tree loop_reader::runs_of(size_t place)
{
    bool is_counted = cycle.exits.size() == 1 && once_a_pass.count(cycle.exits.front()->src) &&
                      condition_to_stay(cycle.exits.front()).left;
    tree passes = is_counted ? passes_of_test() : NULL_TREE;
    if (!passes || place > test()) {
        return passes;
    }
    tree wide = TREE_TYPE(passes);
    return fold_build2(PLUS_EXPR, wide, fold_build2(MAX_EXPR, wide, passes, build_zero_cst(wide)),
                       build_one_cst(wide));
}

} // namespace nx
