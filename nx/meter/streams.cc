#include "nx/meter/streams.h"

#include "nx/meter/progressions.h"
#include "nx/meter/trees.h"

namespace nx
{
namespace
{

/* A compiler unrolled a loop that it knew to be shorter, and did not pipeline it. */
const int FEWEST_PASSES = 8;

/* The longest step of a loop that hypercube/model/sweep.c takes many lines at a time. */
const int DENSE_STEP_BYTES = 32;

/* The arithmetic of `expression` done again, with `value` in the place of `variable`. */
tree replaced(tree expression, tree variable, tree value)
{
    tree type = TREE_TYPE(expression);
    if (!UNARY_CLASS_P(expression) && !BINARY_CLASS_P(expression)) {
        return expression == variable ? fold_convert(type, value) : expression;
    }
    tree left = replaced(TREE_OPERAND(expression, 0), variable, value);
    return UNARY_CLASS_P(expression)
               ? fold_build1(TREE_CODE(expression), type, left)
               : fold_build2(TREE_CODE(expression), type, left,
                             replaced(TREE_OPERAND(expression, 1), variable, value));
}

/* Looks for constants among the assignments just before the loop, as `i = 0` is. */
bool is_short(const inner_loop &cycle, tree passes)
{
    std::vector<gimple *> before = statements_of(entry_of(cycle)->src);
    for (auto each = before.rbegin(); each != before.rend() && !is_gimple_call(*each); ++each) {
        if (gimple_assign_single_p(*each) && is_whole(TREE_TYPE(gimple_assign_lhs(*each))) &&
            DECL_P(gimple_assign_lhs(*each))) {
            passes = replaced(passes, gimple_assign_lhs(*each), gimple_assign_rhs1(*each));
        }
    }
    return TREE_CODE(passes) == INTEGER_CST && wi::to_widest(passes) < FEWEST_PASSES;
}

/* Whether `sum` gives `total`, with other terms added or taken away. */
bool adds_onto(loop_reader &reader, const gassign *sum, tree total, size_t place)
{
    auto leads_to_total = [&](tree term) {
        if (const gassign *definition = definition_of(term)) {
            return adds_onto(reader, definition, total, place);
        }
        return is_in_memory(term) && is_in_memory(total)
                   ? is_same(reader.address(term, place).first, reader.address(total, place).first)
                   : is_same(term, total);
    };
    tree_code code = gimple_assign_rhs_code(sum);
    return ((gimple_assign_single_p(sum) || code == PLUS_EXPR || code == MINUS_EXPR) &&
            leads_to_total(gimple_assign_rhs1(sum))) ||
           (code == PLUS_EXPR && leads_to_total(gimple_assign_rhs2(sum)));
}

/* Whether a pass hands the next nothing but counters and running sums. */
bool carries_only_sums(loop_reader &reader)
{
    const std::vector<gimple *> &statements = reader.statements;
    for (size_t place = 0; place < statements.size(); place++) {
        auto *update = dyn_cast<gassign *>(statements[place]);
        tree target = update ? gimple_assign_lhs(update) : NULL_TREE;
        if (!target || TREE_CODE(target) == SSA_NAME || gimple_clobber_p(update) ||
            (is_in_memory(target) && !reader.address(target, place).is_fixed())) {
            continue;
        }
        /* Each pass must store it, and it is not the same as itself. */
        if (TREE_SIDE_EFFECTS(target)) {
            return false;
        }
        size_t first_update = is_in_memory(target) ? place : reader.assignments_to(target).front();
        int reads = 0;
        bool is_carried = is_in_memory(target);
        for (size_t other = 0; other < statements.size(); other++) {
            gimple *statement = statements[other];
            for (unsigned i = is_gimple_assign(statement); i < gimple_num_ops(statement); i++) {
                bool is_read = is_same(gimple_op(statement, i), target);
                reads += is_read;
                is_carried |= is_read && other <= first_update;
            }
        }
        bool is_sum = reads <= 1 && adds_onto(reader, update, target, place);
        if (is_carried && !is_sum && !reader.value(target, 0).first) {
            return false;
        }
    }
    return true;
}

/* None, unless every access steps evenly. */
std::vector<stream> streams_of(loop_reader &reader)
{
    std::vector<stream> streams;
    for (size_t place = 0; place < reader.statements.size(); place++) {
        gimple *statement = reader.statements[place];
        tree reference = access_of(statement).reference;
        if (!reference) {
            continue;
        }
        progression at =
            reader.always_runs(place) ? reader.address(reference, place) : progression{};
        if (!at.first || streams.size() == HC_MOST_STREAMS) {
            return {};
        }
        streams.push_back({statement, at.first, at.step, ssize_int(0), false});
    }
    return streams;
}

bool moves(const stream &it)
{
    return !integer_zerop(it.step);
}

bool moves_reals(const stream &it)
{
    return moves(it) && SCALAR_FLOAT_TYPE_P(TREE_TYPE(access_of(it.statement).reference));
}

bool is_dense(const stream &it)
{
    return TREE_CODE(it.step) == INTEGER_CST && wi::abs(wi::to_widest(it.step)) <= DENSE_STEP_BYTES;
}

/* A static variable, or a Fortran argument that must be there. */
bool is_readable(tree address)
{
    STRIP_NOPS(address);
    if (TREE_CODE(address) == POINTER_PLUS_EXPR) {
        return TREE_CODE(TREE_OPERAND(address, 1)) == INTEGER_CST &&
               is_readable(TREE_OPERAND(address, 0));
    }
    return is_gimple_min_invariant(address)
               ? TREE_CODE(address) == ADDR_EXPR
               : lang_GNU_Fortran() && TREE_CODE(address) == PARM_DECL &&
                     TREE_CODE(TREE_TYPE(address)) == REFERENCE_TYPE;
}

/* Whether `expression` is null, or follows a pointer that the program itself might not. */
bool is_risky(tree expression)
{
    auto find = [](tree *node, int *, void *) -> tree {
        bool faults = TREE_CODE(*node) == MEM_REF && !is_readable(TREE_OPERAND(*node, 0));
        return faults ? *node : NULL_TREE;
    };
    return !expression || walk_tree(&expression, find, nullptr, nullptr);
}

/* Whether it might change a bound or a pointer by another name. */
bool may_alias(gimple *statement)
{
    for (unsigned i = 0; is_gimple_call(statement) && i < gimple_call_num_args(statement); i++) {
        if (POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(statement, i)))) {
            return true;
        }
    }
    tree target = gimple_get_lhs(statement);
    return target && is_in_memory(target) && !FLOAT_TYPE_P(TREE_TYPE(target));
}

/* The same loop, as seen from before the one around it. No streams, unless that is regular too. */
regular_loop nest_of(const inner_loop &cycle, const regular_loop &row)
{
    loop_reader reader(*cycle.around, &cycle);
    auto is_own = [&](gimple *statement) {
        return std::count(cycle.blocks.begin(), cycle.blocks.end(), gimple_bb(statement)) != 0;
    };
    auto first = std::find_if(reader.statements.begin(), reader.statements.end(), is_own);
    size_t start = reader.places[*first];
    progression passes = reader.value(row.passes, start);
    regular_loop nest = {
        {}, passes.first, reader.runs_of(start), row.first_access, row.can_pipeline};
    if (is_risky(nest.rows) || is_risky(nest.passes) || !passes.is_fixed()) {
        return {};
    }
    auto own = row.streams.begin();
    for (size_t place = 0; place < reader.statements.size(); place++) {
        gimple *statement = reader.statements[place];
        tree reference = access_of(statement).reference;
        progression at = {};
        progression step = {ssize_int(0), ssize_int(0)};
        if (!is_own(statement) && may_alias(statement)) {
            return {};
        }
        if (!reference) {
            continue;
        }
        if (is_own(statement)) {
            at = reader.value(own->address, start);
            step = reader.value(own++->step, start);
        } else if (reader.always_runs(place) &&
                   (place < reader.test()) == (start < reader.test())) {
            at = reader.address(reference, place);
        }
        if (is_risky(at.first) || is_risky(at.step) || is_risky(step.first) || !step.is_fixed() ||
            nest.streams.size() == HC_MOST_STREAMS) {
            return {};
        }
        nest.streams.push_back({statement, at.first, step.first, at.step, !is_own(statement)});
    }
    return nest;
}

} // namespace

regular_loop find_streams(const inner_loop &cycle)
{
    loop_reader reader(cycle);
    regular_loop found = {streams_of(reader), NULL_TREE, NULL_TREE, nullptr, false};
    auto begin = found.streams.begin();
    auto end = found.streams.end();
    if (begin == end) {
        return {};
    }
    found.first_access = begin->statement;
    if (!reader.runs_of(0)) {
        return std::any_of(begin, end, moves) && std::all_of(begin, end, is_dense) ? found
                                                                                   : regular_loop{};
    }
    auto after_test = std::find_if(
        begin, end, [&](const stream &it) { return reader.places[it.statement] > reader.test(); });
    found.first_access = after_test == end ? found.first_access : after_test->statement;
    found.passes = reader.runs_of(reader.places[found.first_access]);
    if (is_short(cycle, found.passes)) {
        return {};
    }
    found.can_pipeline = std::any_of(begin, end, moves_reals) &&
                         cycle.every_pass.size() == cycle.blocks.size() &&
                         carries_only_sums(reader);
    regular_loop nest = cycle.around ? nest_of(cycle, found) : regular_loop{};
    return nest.streams.empty() ? found : nest;
}

/* The adder, the multiplier and the integer unit work at once. A double product takes two steps. */
int pipeline_steps(const counts &pass)
{
    counts rest = pass;
    auto take = [&](hc_operation operation) { return std::exchange(rest[operation], 0U); };
    uint32_t adder = take(HC_OP_SINGLE_ADD) + take(HC_OP_DOUBLE_ADD);
    uint32_t multiplier = take(HC_OP_SINGLE_MULTIPLY) + 2 * take(HC_OP_DOUBLE_MULTIPLY);
    uint32_t core = take(HC_OP_LOAD) + take(HC_OP_STORE);
    /* Addresses step by themselves, and unrolling leaves little of the count and the branch. */
    take(HC_OP_INTEGER);
    take(HC_OP_BRANCH);
    return rest == counts{} ? static_cast<int>(MAX(core, MAX(adder, multiplier))) : 0;
}

} // namespace nx
