#include "nx/meter/loops.h"

#include "nx/meter/count.h"
#include "nx/meter/trees.h"

namespace nx
{

/* The assignments to each variable in a loop. */
using assignments = std::multimap<tree, gimple *>;

/* Whether only an assignment by name can change `operand`. Fortran forbids any other change to
 * the variable of a DO loop, and static variables that the program shares are public. */
static bool is_private_scalar(tree operand)
{
    return (VAR_P(operand) || TREE_CODE(operand) == PARM_DECL) &&
           INTEGRAL_TYPE_P(TREE_TYPE(operand)) && !TREE_THIS_VOLATILE(operand) &&
           !TREE_PUBLIC(operand) && (!TREE_ADDRESSABLE(operand) || lang_GNU_Fortran());
}

/* Looks through the temporaries that hold a copy of a variable. */
static tree source_of(tree operand)
{
    gassign *definition = definition_of(operand);
    return definition && gimple_assign_single_p(definition)
               ? source_of(gimple_assign_rhs1(definition))
               : operand;
}

/* `operand` as an expression that can be evaluated before the loop, or null if it may vary. */
static tree invariant(tree operand, const assignments &assigned)
{
    operand = source_of(operand);
    if (TREE_CODE(operand) == INTEGER_CST ||
        (is_private_scalar(operand) && !assigned.count(operand))) {
        return operand;
    }
    gassign *definition = definition_of(operand);
    tree first = definition ? invariant(gimple_assign_rhs1(definition), assigned) : NULL_TREE;
    if (!first || !INTEGRAL_TYPE_P(TREE_TYPE(operand))) {
        return NULL_TREE;
    }
    tree_code code = gimple_assign_rhs_code(definition);
    if (CONVERT_EXPR_CODE_P(code)) {
        return fold_convert(TREE_TYPE(operand), first);
    }
    bool harmless = code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR;
    tree second = harmless ? invariant(gimple_assign_rhs2(definition), assigned) : NULL_TREE;
    return second ? fold_build2(code, TREE_TYPE(operand), first, second) : NULL_TREE;
}

static bool runs_every_pass(const class loop *cycle, basic_block block)
{
    return dominated_by_p(CDI_DOMINATORS, cycle->latch, block);
}

/* The constant that every pass adds to `variable`, or null. */
static tree step_of(const class loop *cycle, tree variable, const assignments &assigned)
{
    if (!is_private_scalar(variable) || assigned.count(variable) != 1) {
        return NULL_TREE;
    }
    auto *update = dyn_cast<gassign *>(assigned.find(variable)->second);
    if (!update || !runs_every_pass(cycle, gimple_bb(update))) {
        return NULL_TREE;
    }
    if (gimple_assign_single_p(update)) {
        update = definition_of(gimple_assign_rhs1(update));
    }
    bool steps = update && gimple_assign_rhs_code(update) == PLUS_EXPR &&
                 source_of(gimple_assign_rhs1(update)) == variable &&
                 TREE_CODE(gimple_assign_rhs2(update)) == INTEGER_CST;
    return steps ? gimple_assign_rhs2(update) : NULL_TREE;
}

/* Fortran first puts the condition in a variable. */
comparison condition_to_stay(edge exit)
{
    std::vector<gimple *> statements = statements_of(exit->src);
    auto *test = statements.empty() ? nullptr : dyn_cast<gcond *>(statements.back());
    if (!test) {
        return {ERROR_MARK, NULL_TREE, NULL_TREE};
    }
    comparison stay = {gimple_cond_code(test), gimple_cond_lhs(test), gimple_cond_rhs(test)};
    gimple *before = statements.size() > 1 ? statements[statements.size() - 2] : test;
    if (stay.code == NE_EXPR && integer_zerop(stay.right) && is_gimple_assign(before) &&
        gimple_assign_lhs(before) == stay.left &&
        TREE_CODE_CLASS(gimple_assign_rhs_code(before)) == tcc_comparison) {
        stay = {gimple_assign_rhs_code(before), gimple_assign_rhs1(before),
                gimple_assign_rhs2(before)};
    }
    if (exit->flags & EDGE_TRUE_VALUE) {
        stay.code = invert_tree_comparison(stay.code, false);
    }
    return stay;
}

/* The bound on the passes that `exit` sets, or null. */
static tree most_passes(const class loop *cycle, edge exit, const assignments &assigned,
                        basic_block *tick)
{
    comparison stay = condition_to_stay(exit);
    if (stay.code == ERROR_MARK || !runs_every_pass(cycle, exit->src)) {
        return NULL_TREE;
    }
    if (invariant(stay.left, assigned)) {
        stay = {swap_tree_comparison(stay.code), stay.right, stay.left};
    }
    tree variable = source_of(stay.left);
    tree step = step_of(cycle, variable, assigned);
    tree limit = step ? invariant(stay.right, assigned) : NULL_TREE;
    if (!limit) {
        return NULL_TREE;
    }
    bool up = tree_int_cst_sgn(step) > 0 && (stay.code == LT_EXPR || stay.code == LE_EXPR);
    bool down = tree_int_cst_sgn(step) < 0 && (stay.code == GT_EXPR || stay.code == GE_EXPR);
    bool may_wrap =
        TYPE_OVERFLOW_WRAPS(TREE_TYPE(variable)) && !(stay.code == LT_EXPR && integer_onep(step));
    if ((!up && !down) || may_wrap) {
        return NULL_TREE;
    }
    bool is_unit = integer_onep(step) || integer_minus_onep(step);
    *tick = is_unit ? gimple_bb(assigned.find(variable)->second) : nullptr;
    tree wide = long_long_unsigned_type_node;
    tree distance = fold_build2(MINUS_EXPR, wide, fold_convert(wide, up ? limit : variable),
                                fold_convert(wide, up ? variable : limit));
    /* A loop that starts past its limit wraps this to a huge value, or makes one pass. */
    return fold_build2(PLUS_EXPR, wide, distance, build_int_cst(wide, 2));
}

static bool can_copy(gimple *statement)
{
    switch (gimple_code(statement)) {
    case GIMPLE_CALL:
        return !needs_clock(statement) && !bytes_moved(statement) && !stmt_ends_bb_p(statement);
    case GIMPLE_ASSIGN:
    case GIMPLE_COND:
    case GIMPLE_LABEL:
    case GIMPLE_PREDICT:
    case GIMPLE_NOP:
        return true;
    default:
        return false;
    }
}

/* A loop with no blocks cannot be copied. */
static inner_loop examine(const class loop *cycle)
{
    basic_block *body = get_loop_body_in_dom_order(cycle);
    inner_loop result = {{body, body + cycle->num_nodes}, {}, {}, NULL_TREE, nullptr, nullptr};
    free(body);
    assignments assigned;
    for (basic_block block : result.blocks) {
        if (bb_has_abnormal_pred(block) || (block->flags & BB_IRREDUCIBLE_LOOP)) {
            return {};
        }
        if (runs_every_pass(cycle, block)) {
            result.every_pass.insert(block);
        }
        for (gimple *statement : statements_of(block)) {
            if (!can_copy(statement)) {
                return {};
            }
            assigned.emplace(gimple_get_lhs(statement), statement);
        }
    }
    for (edge exit : get_loop_exit_edges(cycle)) {
        result.exits.push_back(exit);
        if (exit->flags & EDGE_COMPLEX) {
            return {};
        }
        if (!result.most_passes) {
            result.most_passes = most_passes(cycle, exit, assigned, &result.tick);
        }
    }
    return result;
}

/* Loops that leave a temporary for the code after them, which a copy's own would not reach. */
static std::set<const class loop *> leaking_loops()
{
    struct search {
        std::set<const class loop *> found;
        basic_block block;
    } state;
    auto visit = [](tree *node, int *, void *data) -> tree {
        auto *it = static_cast<search *>(static_cast<walk_stmt_info *>(data)->info);
        gimple *definition = TREE_CODE(*node) == SSA_NAME ? SSA_NAME_DEF_STMT(*node) : nullptr;
        basic_block home = definition ? gimple_bb(definition) : nullptr;
        if (home && home->loop_father != it->block->loop_father) {
            it->found.insert(home->loop_father);
        }
        return NULL_TREE;
    };
    FOR_EACH_BB_FN(state.block, cfun)
    {
        for (gimple *statement : statements_of(state.block)) {
            walk_stmt_info walk = {};
            walk.info = &state;
            walk_gimple_op(statement, visit, &walk);
        }
    }
    return state.found;
}

static bool is_plain(const class loop *cycle)
{
    return loop_outer(cycle) && cycle->latch && EDGE_COUNT(cycle->header->preds) == 2;
}

static std::shared_ptr<inner_loop> loop_around(const class loop *cycle)
{
    const class loop *outer = loop_outer(cycle);
    if (!is_plain(outer) || outer->inner->next || !runs_every_pass(outer, cycle->header)) {
        return nullptr;
    }
    inner_loop found = examine(outer);
    return found.blocks.empty() ? nullptr : std::make_shared<inner_loop>(found);
}

std::vector<inner_loop> find_inner_loops()
{
    std::vector<inner_loop> found;
    loop_optimizer_init(AVOID_CFG_MODIFICATIONS);
    mark_irreducible_loops();
    calculate_dominance_info(CDI_DOMINATORS);
    std::set<const class loop *> leaking = leaking_loops();
    for (class loop *cycle : *get_loops(cfun)) {
        if (cycle && !cycle->inner && is_plain(cycle) && !leaking.count(cycle)) {
            inner_loop candidate = examine(cycle);
            candidate.around = loop_around(cycle);
            if (!candidate.blocks.empty()) {
                found.push_back(candidate);
            }
        }
    }
    loop_optimizer_finalize();
    free_dominance_info(CDI_DOMINATORS);
    return found;
}

edge entry_of(const inner_loop &cycle)
{
    basic_block header = cycle.blocks.front();
    basic_block first = EDGE_PRED(header, 0)->src;
    return EDGE_PRED(header, std::count(cycle.blocks.begin(), cycle.blocks.end(), first) ? 1 : 0);
}

edge back_edge_of(const inner_loop &cycle)
{
    return EDGE_PRED(cycle.blocks.front(), 1 - entry_of(cycle)->dest_idx);
}

/* A temporary may be assigned only once, so the copy gets temporaries of its own. */
static gimple *copy_statement(gimple *original, std::map<tree, tree> &temporaries)
{
    gimple *copy = gimple_copy(original);
    tree result = gimple_get_lhs(original);
    if (result && TREE_CODE(result) == SSA_NAME) {
        SSA_NAME_DEF_STMT(result) = original;
        temporaries[result] = make_ssa_name(TREE_TYPE(result), copy);
    }
    auto rename = [](tree *node, int *, void *data) -> tree {
        auto &names =
            *static_cast<std::map<tree, tree> *>(static_cast<walk_stmt_info *>(data)->info);
        auto found = names.find(*node);
        if (found != names.end()) {
            *node = found->second;
        }
        return NULL_TREE;
    };
    walk_stmt_info walk = {};
    walk.info = &temporaries;
    walk_gimple_op(copy, rename, &walk);
    return copy;
}

static basic_block copy_block(basic_block original, std::map<tree, tree> &temporaries)
{
    basic_block copy = create_empty_bb(EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb);
    add_bb_to_loop(copy, loop_outer(original->loop_father));
    auto end = gsi_last_bb(copy);
    for (gimple *statement : statements_of(original)) {
        if (gimple_code(statement) != GIMPLE_LABEL) {
            gsi_insert_after(&end, copy_statement(statement, temporaries), GSI_NEW_STMT);
        }
    }
    return copy;
}

std::map<edge, edge> copy_loop(const inner_loop &original)
{
    std::map<tree, tree> temporaries;
    std::map<basic_block, basic_block> copies;
    for (basic_block block : original.blocks) {
        copies[block] = copy_block(block, temporaries);
    }
    std::map<edge, edge> ways;
    for (basic_block block : original.blocks) {
        for (edge out : *block->succs) {
            basic_block target = copies.count(out->dest) ? copies[out->dest] : out->dest;
            ways[out] = make_edge(copies[block], target, out->flags & ~EDGE_DFS_BACK);
        }
    }
    return ways;
}

basic_block add_block_before(basic_block target)
{
    basic_block added = create_empty_bb(target->prev_bb);
    add_bb_to_loop(added, target->loop_father);
    make_single_succ_edge(added, target, EDGE_FALLTHRU);
    return added;
}

void append_code(basic_block block, gimple_seq code, location_t where)
{
    gimple_seq_set_location(code, where);
    auto end = gsi_last_bb(block);
    gsi_insert_seq_after(&end, code, GSI_NEW_STMT);
}

void assign_at_end(basic_block block, tree target, tree expression)
{
    gimple_seq code = nullptr;
    append_assignment(&code, target, expression);
    append_code(block, code, UNKNOWN_LOCATION);
}

void branch_evenly_if(basic_block block, tree condition, basic_block target)
{
    auto end = gsi_last_bb(block);
    tree value = force_gimple_operand_gsi(
        &end, fold_convert(long_integer_type_node, unshare_expr(condition)), true, NULL_TREE, false,
        GSI_CONTINUE_LINKING);
    gsi_insert_after(
        &end,
        gimple_build_cond(NE_EXPR, value, build_zero_cst(TREE_TYPE(value)), NULL_TREE, NULL_TREE),
        GSI_NEW_STMT);
    edge onward = single_succ_edge(block);
    onward->flags = EDGE_FALSE_VALUE;
    onward->probability = profile_probability::uninitialized();
    make_edge(block, target, EDGE_TRUE_VALUE);
}

void branch_if(basic_block block, tree condition, basic_block target, bool likely)
{
    edge onward = single_succ_edge(block);
    branch_evenly_if(block,
                     build_call_expr(builtin_decl_explicit(BUILT_IN_EXPECT), 2,
                                     fold_convert(long_integer_type_node, condition),
                                     build_int_cst(long_integer_type_node, likely)),
                     target);
    /* An edge that is certain makes GCC treat the other as cold. */
    if (!likely) {
        onward->probability = profile_probability::always();
    }
}

} // namespace nx
