#include "nx/meter/widths.h"

#include "nx/meter/library.h"
#include "nx/meter/trees.h"

namespace nx
{

static const struct {
    const char *names;
    unsigned argument;
} INTEGER_ARRAYS[] = {
    {"gisum giprod gihigh gilow giand gior gixor gland glor glxor hwclock mypart", 1},
    {"gcolx", 2},
    {"waitone", 3},
    {"gsendx cprobex iprobex", 4},
    {"gcol", 5},
    {"crecvx irecvx", 6},
};

static std::set<std::string> called;
static std::set<std::string> defined;

/* Which argument of `name`, from 1, is an array of long; 0 for none. */
static unsigned array_argument(const char *name)
{
    for (const auto &row : INTEGER_ARRAYS) {
        if (nx_library_lists(row.names, name + (name[0] == '_'))) {
            return row.argument;
        }
    }
    return 0;
}

static bool begins_with_int(tree type)
{
    if (TREE_CODE(type) == ARRAY_TYPE) {
        return begins_with_int(TREE_TYPE(type));
    }
    if (TREE_CODE(type) == RECORD_TYPE && TYPE_FIELDS(type)) {
        return begins_with_int(TREE_TYPE(TYPE_FIELDS(type)));
    }
    return INTEGRAL_TYPE_P(type) && int_size_in_bytes(type) == 4;
}

static void choose_width(gcall *call)
{
    const char *name = external_callee(call);
    unsigned argument = name ? array_argument(name) : 0;
    if (argument == 0 || argument > gimple_call_num_args(call)) {
        return;
    }
    tree type = TREE_TYPE(gimple_call_arg(call, argument - 1));
    if (POINTER_TYPE_P(type) && begins_with_int(TREE_TYPE(type))) {
        called.insert(name);
        gimple_call_set_fndecl(
            call, external_function(std::string("nx_int_") + name, gimple_call_fntype(call)));
    }
}

void choose_widths(function *body)
{
    if (!lang_GNU_C() || int_size_in_bytes(long_integer_type_node) == 4) {
        return;
    }
    if (TREE_PUBLIC(body->decl) && array_argument(name_of(body->decl))) {
        defined.insert(name_of(body->decl));
    }
    basic_block block;
    FOR_EACH_BB_FN(block, body)
    {
        for (gimple *statement : statements_of(block)) {
            if (auto *call = dyn_cast<gcall *>(statement)) {
                choose_width(call);
            }
        }
    }
}

void write_width_symbols(FILE *assembly)
{
    for (const std::string &name : called) {
        fprintf(assembly, "\t.globl %s\n", name.c_str());
    }
    for (const std::string &name : defined) {
        fprintf(assembly, "\t.globl nx_int_%s\n\t.set nx_int_%s, %s\n", name.c_str(), name.c_str(),
                name.c_str());
    }
}

} // namespace nx
