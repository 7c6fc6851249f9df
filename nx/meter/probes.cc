#include "nx/meter/probes.h"

#include "nx/meter/table.h"
#include "nx/meter/trees.h"

namespace nx
{

bool vectorises;

tree lacks_cache()
{
    return build2(EQ_EXPR, boolean_type_node, cache_tags(), build_zero_cst(pointer_sized_int_node));
}

static tree evaluated(gimple_seq *code, tree type, tree expression)
{
    tree value = create_tmp_reg(type);
    append_assignment(code, value, fold_convert(type, expression));
    return value;
}

/* A probe is assembly because a call, however rare, would have the optimiser give up its registers
 * and forget its variables. The operands are: 0 spent, 1 and 2 scratch, 3 the address, 4 the tags.
 * hypercube/model/cache.h has the form of a tag, and nx/core/processor.c the other side of the
 * call. The i386 has no register to spare for operand 2. */
static std::string probe_text(bool writes)
{
    std::string text = "test %4,%4; jz 1f; mov %k3,%k1; shr $3,%k1; and $508,%k1; ";
    if (!TARGET_64BIT) {
        text += writes ? "testb $1,(%4,%1); jz 2f; " : "";
        text += "mov (%4,%1),%1; shl $11,%1; xor %3,%1; shr $12,%1; jnz 2f; ";
        return text + "1: .subsection 1; 2: push %3; push $1b-3f; call *" +
               (writes ? "-12" : "-16") +
               "(%4); 3: pop %1; add %1,%%eax; pop %1; adc %1,%%edx; jmp 1b; .previous";
    }
    text += "mov %3,%2; shr $11,%2; ";
    text +=
        writes ? "or $1,%k2; cmp (%4,%1),%k2; jne 2f; " : "xor (%4,%1),%k2; cmp $1,%k2; ja 2f; ";
    return text + "1: .subsection 1; 2: lea -128(%%rsp),%%rsp; push %3; pushq $1b-3f; call *" +
           (writes ? "-8" : "-16") +
           "(%4); 3: add (%%rsp),%0; lea 144(%%rsp),%%rsp; jmp 1b; .previous";
}

static void add_operand(vec<tree, va_gc> *&operands, const char *constraint, tree value)
{
    tree text = build_string(static_cast<unsigned>(strlen(constraint) + 1), constraint);
    vec_safe_push(operands, build_tree_list(build_tree_list(NULL_TREE, text), value));
}

void add_probe(gimple *statement, tree spent)
{
    memory_access access = access_of(statement);
    tree word = pointer_sized_int_node;
    gimple_seq code = nullptr;
    split_address parts = address_of(access.reference);
    vec<tree, va_gc> *outputs = nullptr;
    vec<tree, va_gc> *inputs = nullptr;
    add_operand(outputs, TARGET_64BIT ? "=r" : "=A", spent);
    add_operand(outputs, "=&r", create_tmp_reg(word));
    if (TARGET_64BIT) {
        add_operand(outputs, "=&r", create_tmp_reg(word));
    } else {
        add_operand(inputs, "i", integer_zero_node);
    }
    add_operand(inputs, "r",
                evaluated(&code, word, fold_build_pointer_plus(parts.base, parts.offset)));
    add_operand(inputs, "r", evaluated(&code, word, cache_tags()));
    add_operand(inputs, "0", spent);
    gasm *look =
        gimple_build_asm_vec(probe_text(access.writes).c_str(), inputs, outputs, nullptr, nullptr);
    gimple_asm_set_volatile(look, true);
    gimple_asm_set_inline(look, true);
    gimple_seq_set_location(code, gimple_location(statement));
    /* GCC writes the name of an asm's file for the assembler, and does not escape it. */
    const char *file = gimple_filename(statement);
    if (file && !strpbrk(file, "\"\\\n")) {
        gimple_set_location(look, gimple_location(statement));
    }
    gimple_seq_add_stmt(&code, look);
    auto at = gsi_for_stmt(statement);
    gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
}

static tree sweep_function()
{
    tree wide = long_long_integer_type_node;
    tree sweep = external_function(
        "nx_meter_sweep", build_function_type_list(wide, ptr_type_node, integer_type_node,
                                                   integer_type_node, wide, wide, NULL_TREE));
    if (!DECL_ATTRIBUTES(sweep)) {
        DECL_ATTRIBUTES(sweep) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    }
    return sweep;
}

static gimple_seq describe(const std::vector<stream> &streams, tree array, location_t loop)
{
    tree word = pointer_sized_int_node;
    gimple_seq code = nullptr;
    int index = 0;
    for (const stream &each : streams) {
        bool is_near = LOCATION_FILE(each.where) == LOCATION_FILE(loop);
        auto lines_on = static_cast<uint16_t>(LOCATION_LINE(each.where) - LOCATION_LINE(loop));
        tree last = build_int_cst(word, each.writes | (is_near ? lines_on : 0U) << 16);
        for (tree value : {each.address, each.step, last}) {
            append_assignment(
                &code, build4(ARRAY_REF, word, array, size_int(index++), NULL_TREE, NULL_TREE),
                fold_convert(word, value));
        }
    }
    return code;
}

static void append_code(basic_block block, gimple_seq code, location_t where)
{
    gimple_seq_set_location(code, where);
    auto end = gsi_last_bb(block);
    gsi_insert_seq_after(&end, code, GSI_NEW_STMT);
}

tree add_sweep(const inner_loop &cycle, const regular_loop &regular, const counts &pass)
{
    tree wide = long_long_integer_type_node;
    location_t where = gimple_location(regular.first_access);
    basic_block start = split_edge(entry_of(cycle));
    basic_block count = split_edge(single_succ_edge(start));
    basic_block sweep = split_edge(single_succ_edge(count));
    basic_block done = split_edge(single_succ_edge(sweep));

    gimple_seq code = nullptr;
    tree extra = evaluated(&code, wide, integer_zero_node);
    append_code(start, code, where);
    branch_evenly_if(start, lacks_cache(), done);

    code = nullptr;
    tree passes = evaluated(&code, wide, regular.passes);
    append_code(count, code, where);
    branch_evenly_if(count, build2(LE_EXPR, boolean_type_node, passes, build_zero_cst(wide)), done);

    tree array =
        create_tmp_var(build_array_type_nelts(pointer_sized_int_node, 3 * regular.streams.size()));
    TREE_ADDRESSABLE(array) = 1;
    code = describe(regular.streams, array, where);
    int steps = vectorises && regular.can_pipeline ? pipeline_steps(pass) : 0;
    gcall *call = gimple_build_call(
        sweep_function(), 5, build_fold_addr_expr(array),
        build_int_cst(integer_type_node, static_cast<int>(regular.streams.size())),
        build_int_cst(integer_type_node, steps), passes, evaluated(&code, wide, cost_of(pass)));
    gimple_call_set_lhs(call, extra);
    gimple_seq_add_stmt(&code, call);
    /* This ends the array's life, so that a function's loops share their room on the stack. */
    gimple_seq_add_stmt(&code, gimple_build_assign(array, build_clobber(TREE_TYPE(array))));
    append_code(sweep, code, where);
    return extra;
}

} // namespace nx
