#include "nx/meter/probes.h"

#include "nx/meter/count.h"
#include "nx/meter/trees.h"

namespace nx
{

/* A probe is assembly because a call, however rare, would have the optimiser give up its registers
 * and forget its variables. The operands are: 0 spent, 1 and 2 scratch, 3 the address, 4 the tags.
 * hypercube/model/cache.h has the form of a tag, and nx/core/processor.c the other side of the
 * call. The i386 has no register to spare for operand 2, without which it
 * cannot bring a line forward from the second way itself. */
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
    text += "1: .subsection 1; 2: mov %3,%2; shr $11,%2; xor 512(%4,%1),%k2; cmp $1,%k2; ja 4f; "
            "mov 512(%4,%1),%k2; xor (%4,%1),%k2; xor %k2,(%4,%1); xor %k2,512(%4,%1); ";
    text += writes ? "orl $1,(%4,%1); " : "";
    return text + "jmp 1b; 4: lea -128(%%rsp),%%rsp; push %3; pushq $1b-3f; call *" +
           (writes ? "-8" : "-16") +
           "(%4); 3: add (%%rsp),%0; lea 144(%%rsp),%%rsp; jmp 1b; .previous";
}

static void add_operand(vec<tree, va_gc> *&operands, const char *constraint, tree value)
{
    tree text = build_string(static_cast<unsigned>(strlen(constraint) + 1), constraint);
    vec_safe_push(operands, build_tree_list(build_tree_list(NULL_TREE, text), value));
}

void add_probe(gimple *statement, tree tags, tree spent)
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
    add_operand(inputs, "r", evaluated(&code, word, tags));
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

} // namespace nx
