#include "nx/meter/meter.h"

#include "nx/meter/count.h"
#include "nx/meter/loops.h"
#include "nx/meter/probes.h"
#include "nx/meter/sweeps.h"
#include "nx/meter/table.h"
#include "nx/meter/trees.h"

namespace nx
{
namespace
{

/* Keeps the cost of a whole loop within 63 bits. */
const int MOST_UNCHECKED_PASSES = 1 << 28;

tree time_type()
{
    return long_long_integer_type_node;
}

tree budget_variable()
{
    static tree budget = external_variable("nx_meter_budget", time_type());
    return budget;
}

tree sum(tree left, tree right)
{
    return fold_build2(PLUS_EXPR, time_type(), left, right);
}

tree product(tree count, tree cost)
{
    return fold_build2(MULT_EXPR, time_type(), fold_convert(time_type(), count), cost);
}

void insert_before(gimple *statement, gimple_seq code)
{
    gimple_seq_set_location(code, gimple_location(statement));
    auto at = gsi_for_stmt(statement);
    gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
}

/* A place in the source for a check, which is where a report will say that the node stood. */
location_t location_near(edge way)
{
    for (basic_block block : {way->dest, way->src}) {
        for (gimple *statement : statements_of(block)) {
            if (gimple_has_location(statement)) {
                return gimple_location(statement);
            }
        }
    }
    return DECL_SOURCE_LOCATION(current_function_decl);
}

/* Whether `way` closes a loop that has no test, such as `for (;;);`. */
bool closes_endless_loop(edge way)
{
    std::set<basic_block> seen;
    basic_block block = way->dest;
    while (block != way->src && single_succ_p(block) && seen.insert(block).second) {
        block = single_succ(block);
    }
    return block == way->src && single_succ_p(block);
}

/* A longjmp comes back to the call of setjmp, and not to what the meter has put before it. */
void start_block_at(gcall *call)
{
    auto before = gsi_for_stmt(call);
    gsi_prev(&before);
    basic_block block = gimple_bb(call);
    for (edge way : *block->preds) {
        if ((way->flags & EDGE_ABNORMAL) && !gsi_end_p(before)) {
            redirect_edge_succ(way, split_block(block, gsi_stmt(before))->dest);
            return;
        }
    }
}

/* Copies the loop, and adds to `checked` the copies of its edges, but for `spared`. */
std::map<edge, edge> add_checked_copy(const inner_loop &cycle, std::vector<edge> &checked,
                                      edge spared)
{
    std::map<edge, edge> ways = copy_loop(cycle);
    for (size_t i = 0, count = checked.size(); i < count; i++) {
        if (ways.count(checked[i]) && checked[i] != spared) {
            checked.push_back(ways[checked[i]]);
        }
    }
    return ways;
}

class meter
{
  public:
    explicit meter(function *metered);
    void run();

  private:
    tree budget() const;
    gimple_seq charge(tree cost) const;
    gimple_seq settle() const;
    void charge_block(basic_block block);
    counts pass_of(const inner_loop &cycle);
    tree cost_of_blocks(const inner_loop &cycle);
    tree charge_sweep(const inner_loop &cycle, const regular_loop &regular);
    tree fits_in_budget(tree passes, tree pass_cost);
    void charge_at_exits(const inner_loop &cycle, basic_block start, std::map<edge, edge> &ways,
                         tree pass_cost) const;
    void add_quick_copy(const inner_loop &cycle, tree pass_cost, std::vector<edge> &checked);
    void take_in_legs(inner_loop &cycle, const regular_loop &regular, std::vector<edge> &checked);
    std::vector<edge> edges_to_check() const;
    void add_check(edge way) const;

    function *body;
    counter work;
    tree spent;
    std::map<basic_block, counts> totals;
    std::map<basic_block, std::vector<gimple *>> probed;
    std::map<basic_block, tree> own_tags; /* where probes can be turned off */
    bool makes_calls = false;
    bool makes_timeless_calls = false;
};

meter::meter(function *metered)
    : body(metered), work(metered), spent(create_tmp_reg(time_type(), "spent"))
{
    for (gcall *call : calls_in(body)) {
        (needs_clock(call) ? makes_calls : makes_timeless_calls) = true;
    }
}

/* A program may have its own erf or index in another file. That one is metered and changes the
 * budget, though GCC believes that it changes nothing; hence the volatile access. */
tree meter::budget() const
{
    if (!makes_timeless_calls) {
        return budget_variable();
    }
    tree address = build_fold_addr_expr(budget_variable());
    tree access = build2(MEM_REF, build_qualified_type(time_type(), TYPE_QUAL_VOLATILE), address,
                         build_int_cst(TREE_TYPE(address), 0));
    TREE_THIS_VOLATILE(access) = TREE_SIDE_EFFECTS(access) = 1;
    return access;
}

gimple_seq meter::charge(tree cost) const
{
    gimple_seq code = nullptr;
    append_assignment(&code, spent, sum(spent, cost));
    return code;
}

gimple_seq meter::settle() const
{
    gimple_seq code = nullptr;
    append_assignment(&code, budget(), build2(MINUS_EXPR, time_type(), budget(), spent));
    append_assignment(&code, spent, build_zero_cst(time_type()));
    return code;
}

/* A stretch ends with its block, or with a statement that needs the clock. */
void meter::charge_block(basic_block block)
{
    std::vector<gimple *> statements = statements_of(block);
    /* This block only stands for the paths of longjmp and its like. Code in it would never run. */
    if (!statements.empty() && gimple_call_internal_p(statements.back(), IFN_ABNORMAL_DISPATCHER)) {
        return;
    }
    counts stretch = {};
    for (gimple *statement : statements) {
        work.add(statement, stretch);
        if (access_of(statement).reference) {
            probed[block].push_back(statement);
        }
        if (tree bytes = bytes_moved(statement)) {
            counts one_byte = {};
            one_byte[HC_OP_COPY_BYTE] = 1;
            insert_before(statement, charge(product(bytes, cost_of(one_byte))));
        }
        bool settles = needs_clock(statement);
        if ((settles || statement == statements.back()) && stretch != counts{}) {
            insert_before(statement, charge(cost_of(stretch)));
            totals[block] = stretch;
            stretch = {};
        }
        if (settles) {
            insert_before(statement, settle());
        }
    }
}

counts meter::pass_of(const inner_loop &cycle)
{
    counts every_block = {};
    for (basic_block block : cycle.blocks) {
        for (size_t operation = 0; operation < every_block.size(); operation++) {
            every_block[operation] += totals[block][operation];
        }
    }
    return every_block;
}

/* Each block's cost is rounded by itself, so this may not be the cost of their sum. */
tree meter::cost_of_blocks(const inner_loop &cycle)
{
    tree cost = build_zero_cst(time_type());
    for (basic_block block : cycle.blocks) {
        cost = totals[block] == counts{} ? cost : sum(cost, cost_of(totals[block]));
    }
    return cost;
}

/* Returns what a pass then costs. */
tree meter::charge_sweep(const inner_loop &cycle, const regular_loop &regular)
{
    tree extra = add_sweep(cycle, regular, pass_of(cycle));
    insert_before(regular.first_access, charge(extra));
    for (basic_block block : (regular.rows ? *cycle.around : cycle).blocks) {
        probed.erase(block);
    }
    return sum(cost_of_blocks(cycle), extra);
}

tree meter::fits_in_budget(tree passes, tree pass_cost)
{
    tree most = build_int_cst(TREE_TYPE(passes), MOST_UNCHECKED_PASSES);
    tree bounded = build2(MIN_EXPR, TREE_TYPE(passes), passes, most);
    tree at_end = sum(spent, product(bounded, pass_cost));
    return build2(BIT_AND_EXPR, boolean_type_node, build2(LT_EXPR, boolean_type_node, passes, most),
                  build2(LT_EXPR, boolean_type_node, at_end, budget()));
}

/* GCC takes the charges out of a loop only if it has one exit. This copy forgets those of each pass
 * that it completes, and finds from its counter how many there were. */
void meter::charge_at_exits(const inner_loop &cycle, basic_block start, std::map<edge, edge> &ways,
                            tree pass_cost) const
{
    tree before = create_tmp_reg(time_type());
    tree most = create_tmp_reg(TREE_TYPE(cycle.most_passes));
    assign_at_end(start, before, spent);
    assign_at_end(start, most, cycle.most_passes);
    assign_at_end(split_edge(ways[back_edge_of(cycle)]), spent, before);
    auto tick = std::find(cycle.blocks.begin(), cycle.blocks.end(), cycle.tick);
    for (edge exit : cycle.exits) {
        bool has_ticked = std::count(tick, cycle.blocks.end(), exit->src);
        tree ticks = build2(MINUS_EXPR, TREE_TYPE(most), most, cycle.most_passes);
        tree passes =
            sum(fold_convert(time_type(), ticks), build_int_cst(time_type(), -has_ticked));
        assign_at_end(split_edge(ways[exit]), spent, sum(spent, product(passes, pass_cost)));
    }
}

/* The copy has no probes, and no checks either if the loop is counted. */
void meter::add_quick_copy(const inner_loop &cycle, tree pass_cost, std::vector<edge> &checked)
{
    auto has_probes = [&](basic_block block) { return probed.count(block) != 0; };
    tree allowed = std::any_of(cycle.blocks.begin(), cycle.blocks.end(), has_probes) ? lacks_cache()
                                                                                     : NULL_TREE;
    if (cycle.most_passes) {
        tree fits = fits_in_budget(cycle.most_passes, pass_cost);
        allowed = allowed ? build2(BIT_AND_EXPR, boolean_type_node, allowed, fits) : fits;
    }
    if (!allowed) {
        return;
    }
    edge back = back_edge_of(cycle);
    std::map<edge, edge> ways =
        add_checked_copy(cycle, checked, cycle.most_passes ? back : nullptr);
    basic_block start = split_edge(entry_of(cycle));
    basic_block header = ways[back]->dest;
    if (cycle.tick && cycle.exits.size() > 1 && cycle.every_pass.size() == cycle.blocks.size()) {
        charge_at_exits(cycle, start, ways, pass_cost);
    }
    branch_if(start, allowed, header, true);
}

/* A leg that fits in the budget has a quick copy too. */
void meter::take_in_legs(inner_loop &cycle, const regular_loop &regular, std::vector<edge> &checked)
{
    edge back = back_edge_of(cycle);
    legs leg = add_legs(cycle, regular, spent);
    for (basic_block block : cycle.blocks) {
        own_tags[block] = leg.tags;
    }
    if (opt_for_fn(body->decl, optimize)) {
        branch_if(leg.start, fits_in_budget(leg.most_passes, cost_of_blocks(cycle)),
                  add_checked_copy(cycle, checked, back)[leg.onward]->dest, true);
    }
}

/* The edges of a computed goto cannot hold code, so those that lead to it are checked. */
std::vector<edge> meter::edges_to_check() const
{
    std::vector<edge> ways;
    mark_dfs_back_edges();
    basic_block block;
    FOR_EACH_BB_FN(block, body)
    {
        std::vector<gimple *> statements = statements_of(block);
        bool jumps = !statements.empty() && computed_goto_p(statements.back());
        for (edge way : *block->preds) {
            if ((jumps || (way->flags & EDGE_DFS_BACK)) && !(way->flags & EDGE_COMPLEX)) {
                ways.push_back(way);
            }
        }
    }
    return ways;
}

void meter::add_check(edge way) const
{
    location_t where = location_near(way);
    bool endless = closes_endless_loop(way);
    basic_block test = split_edge(way);
    if (endless) {
        /* No test pays for this jump, and the loop may hold nothing else that takes time. */
        counts jump = {};
        jump[HC_OP_BRANCH] = 1;
        auto start = gsi_start_bb(test);
        gsi_insert_seq_after(&start, charge(cost_of(jump)), GSI_NEW_STMT);
    }
    basic_block onward = split_edge(single_succ_edge(test));
    basic_block expired = add_block_before(onward);
    branch_if(test, build2(GE_EXPR, boolean_type_node, spent, budget()), expired, false);

    tree type = build_function_type_list(void_type_node, NULL_TREE);
    gimple_seq code = settle();
    gimple_seq_add_stmt(&code, gimple_build_call(external_function("nx_meter_expired", type), 0));
    gimple_seq_set_location(code, where);
    auto start = gsi_start_bb(expired);
    gsi_insert_seq_after(&start, code, GSI_NEW_STMT);
}

void meter::run()
{
    std::vector<inner_loop> loops = find_inner_loops();
    std::vector<regular_loop> regular;
    std::transform(loops.begin(), loops.end(), std::back_inserter(regular), find_streams);
    /* So the copy of one loop, which leaves where that does, never leads straight into another. */
    for (const inner_loop &each : loops) {
        split_edge(entry_of(each));
        if (each.around) {
            split_edge(entry_of(*each.around));
        }
    }
    std::vector<edge> checked = edges_to_check();
    basic_block block;
    FOR_EACH_BB_FN(block, body)
    {
        charge_block(block);
    }
    for (size_t i = 0; i < loops.size(); i++) {
        tree pass_cost =
            regular[i].passes ? charge_sweep(loops[i], regular[i]) : cost_of_blocks(loops[i]);
        if (opt_for_fn(body->decl, optimize)) {
            add_quick_copy(loops[i], pass_cost, checked);
        }
        if (!regular[i].passes && !regular[i].streams.empty()) {
            take_in_legs(loops[i], regular[i], checked);
        }
    }
    FOR_EACH_BB_FN(block, body)
    {
        for (gimple *statement : probed[block]) {
            add_probe(statement, own_tags.count(block) ? own_tags[block] : cache_tags(), spent);
        }
    }
    basic_block first = split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(body)));
    auto start = gsi_start_bb(first);
    /* gdb puts a function's breakpoint on the first code with a line. That must not be the rare
     * block of the check. */
    gimple *reset = gimple_build_assign(spent, build_zero_cst(time_type()));
    gimple_set_location(reset, location_near(single_succ_edge(first)));
    gsi_insert_after(&start, reset, GSI_NEW_STMT);
    if (makes_calls) {
        checked.push_back(single_succ_edge(first));
    }
    for (edge way : checked) {
        add_check(way);
    }
    for (gcall *call : calls_in(body)) {
        if (gimple_call_flags(call) & ECF_RETURNS_TWICE) {
            start_block_at(call);
        }
    }
    loops_state_set(LOOPS_NEED_FIXUP);
}

} // namespace

void meter_function(function *body)
{
    free_dominance_info(CDI_DOMINATORS);
    meter(body).run();
}

} // namespace nx
