#include "nx/meter/sweeps.h"

#include "nx/meter/table.h"
#include "nx/meter/trees.h"

namespace nx
{

bool vectorises;

/* A sweep takes the host about as long as the probes of this many passes. */
const int PROBED_PASSES = 16;

/* A handler may have to wait for the misses of this many. */
const int LEG_PASSES = 1024;

static tree is_zero(tree value)
{
    return build2(EQ_EXPR, boolean_type_node, value, build_zero_cst(TREE_TYPE(value)));
}

tree lacks_cache()
{
    return is_zero(cache_tags());
}

static tree sweep_function()
{
    tree wide = long_long_integer_type_node;
    tree sweep = external_function(
        "nx_meter_sweep", build_function_type_list(wide, ptr_type_node, integer_type_node,
                                                   integer_type_node, wide, wide, wide, NULL_TREE));
    if (!DECL_ATTRIBUTES(sweep)) {
        DECL_ATTRIBUTES(sweep) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    }
    return sweep;
}

static basic_block block_after(basic_block block)
{
    return split_edge(single_succ_edge(block));
}

/* Returns an array of hc_stream, which `block` fills. */
static tree describe(basic_block block, const regular_loop &regular)
{
    tree word = pointer_sized_int_node;
    tree array = create_tmp_var(build_array_type_nelts(word, 4 * regular.streams.size()));
    TREE_ADDRESSABLE(array) = 1;
    location_t loop = gimple_location(regular.first_access);
    gimple_seq code = nullptr;
    int index = 0;
    for (const stream &each : regular.streams) {
        location_t where = gimple_location(each.statement);
        bool is_near = LOCATION_FILE(where) == LOCATION_FILE(loop);
        auto lines_on = static_cast<uint16_t>(LOCATION_LINE(where) - LOCATION_LINE(loop));
        tree last = build_int_cst(word, access_of(each.statement).writes | each.is_lone << 8 |
                                            (is_near ? lines_on : 0U) << 16);
        for (tree value : {each.address, each.step, each.row_step, last}) {
            append_assignment(
                &code, build4(ARRAY_REF, word, array, size_int(index++), NULL_TREE, NULL_TREE),
                fold_convert(word, value));
        }
    }
    append_code(block, code, loop);
    return array;
}

/* Has `block` work out `count`, and go to `done` unless that is positive. */
static tree positive(basic_block block, tree count, basic_block done, location_t where)
{
    tree wide = long_long_integer_type_node;
    gimple_seq code = nullptr;
    tree value = evaluated(&code, wide, count);
    append_code(block, code, where);
    branch_evenly_if(block, build2(LE_EXPR, boolean_type_node, value, build_zero_cst(wide)), done);
    return value;
}

static gimple_seq call_sweep(tree result, tree array, const regular_loop &regular, int steps,
                             tree passes, tree rows, tree pass_cost)
{
    gimple_seq code = nullptr;
    gcall *call = gimple_build_call(
        sweep_function(), 6, build_fold_addr_expr(array),
        build_int_cst(integer_type_node, static_cast<int>(regular.streams.size())),
        build_int_cst(integer_type_node, steps),
        evaluated(&code, long_long_integer_type_node, passes), rows,
        evaluated(&code, long_long_integer_type_node, pass_cost));
    gimple_call_set_lhs(call, result);
    gimple_seq_add_stmt(&code, call);
    /* This ends the array's life, so that a function's loops share their room on the stack. */
    gimple_seq_add_stmt(&code, gimple_build_assign(array, build_clobber(TREE_TYPE(array))));
    return code;
}

tree add_sweep(const inner_loop &cycle, const regular_loop &regular, const counts &pass)
{
    tree wide = long_long_integer_type_node;
    location_t where = gimple_location(regular.first_access);
    basic_block start = split_edge(entry_of(regular.rows ? *cycle.around : cycle));
    basic_block count = block_after(start);
    basic_block sweep = block_after(count);
    basic_block done = block_after(sweep);

    gimple_seq code = nullptr;
    tree extra = evaluated(&code, wide, integer_zero_node);
    append_code(start, code, where);
    branch_evenly_if(start, lacks_cache(), done);
    tree turns = positive(count, regular.rows ? regular.rows : regular.passes, done, where);
    tree rows = regular.rows ? turns : build_one_cst(wide);
    tree passes =
        regular.rows ? build2(MAX_EXPR, wide, regular.passes, build_zero_cst(wide)) : turns;
    int steps = vectorises && regular.can_pipeline ? pipeline_steps(pass) : 0;
    tree array = describe(sweep, regular);
    append_code(sweep, call_sweep(extra, array, regular, steps, passes, rows, cost_of(pass)),
                where);
    return extra;
}

/* Pays on the edge `way` for the whole passes of a leg, if one has begun. */
static void end_leg(edge way, const regular_loop &regular, tree array, tree tags, tree left,
                    tree spent)
{
    tree wide = long_long_integer_type_node;
    location_t where = gimple_location(regular.first_access);
    basic_block start = split_edge(way);
    basic_block count = block_after(start);
    basic_block sweep = block_after(count);
    basic_block done = block_after(sweep);
    branch_evenly_if(start, build2(EQ_EXPR, boolean_type_node, tags, cache_tags()), done);
    tree most = build_int_cst(TREE_TYPE(left), LEG_PASSES);
    tree passes = positive(count, build2(MINUS_EXPR, TREE_TYPE(left), most, left), done, where);
    tree each = create_tmp_reg(wide);
    gimple_seq code =
        call_sweep(each, array, regular, 0, passes, build_one_cst(wide), build_zero_cst(wide));
    append_assignment(&code, spent,
                      build2(PLUS_EXPR, wide, spent, build2(MULT_EXPR, wide, each, passes)));
    append_code(sweep, code, where);
}

legs add_legs(inner_loop &cycle, const regular_loop &regular, tree spent)
{
    tree type = integer_type_node;
    tree left = create_tmp_reg(type);
    tree tags = create_tmp_reg(pointer_sized_int_node);
    basic_block first = split_edge(entry_of(cycle));
    assign_at_end(first, left, build_int_cst(type, PROBED_PASSES));
    assign_at_end(first, tags, cache_tags());

    basic_block count = split_edge(back_edge_of(cycle));
    edge onward = single_succ_edge(count);
    basic_block start = add_block_before(cycle.blocks.front());
    basic_block again = add_block_before(start);
    cycle.blocks.push_back(count);
    assign_at_end(count, left, build2(MINUS_EXPR, type, left, build_one_cst(type)));
    branch_evenly_if(count, is_zero(left), again);

    tree array = describe(start, regular);
    assign_at_end(start, left, build_int_cst(type, LEG_PASSES));
    assign_at_end(start, tags, build_zero_cst(TREE_TYPE(tags)));
    end_leg(single_succ_edge(again), regular, array, tags, left, spent);
    for (edge exit : cycle.exits) {
        end_leg(exit, regular, array, tags, left, spent);
    }
    return {tags, build_int_cst(long_long_unsigned_type_node, LEG_PASSES), start, onward};
}

} // namespace nx
