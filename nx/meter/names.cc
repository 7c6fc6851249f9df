#include "nx/meter/names.h"

#include "nx/libc/table.h"
#include "nx/meter/trees.h"

namespace nx
{

static const struct {
    const char *names;
    unsigned argument;
} INTEGER_ARRAYS[] = {
    {"gisum giprod gihigh gilow giand gior gixor gland glor glxor hwclock mypart", 1},
    {"nx_app_rect", 1},
    {"gcolx", 2},
    {"waitone nx_app_nodes", 3},
    {"gsendx cprobex iprobex nx_nfork nx_load nx_loadve", 4},
    {"gcol", 5},
    {"crecvx irecvx", 6},
};

/* gfortran binds these calls to its own library even when the program has such a routine. */
static const struct {
    const char *name;
    const char *intrinsic;
    machine_mode result;
} INTRINSICS[] = {
    {"ran", "_gfortran_rand", E_SFmode},      {"rand", "_gfortran_rand", E_SFmode},
    {"irand", "_gfortran_irand", E_SImode},   {"srand", "_gfortran_srand", E_VOIDmode},
    {"second", "_gfortran_second", E_SFmode}, {"mclock", "_gfortran_mclock", E_SImode},
};

static std::set<std::string> renamed;
static std::map<std::string, std::string> aliases;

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

/* Of the elements that an argument points to, or 0 if its type does not say. */
static unsigned width_of(gcall *call, unsigned argument)
{
    tree value = gimple_call_arg(call, argument - 1);
    tree type = TREE_TYPE(value);
    if (!POINTER_TYPE_P(type) || VOID_TYPE_P(TREE_TYPE(type)) || integer_zerop(value)) {
        return 0;
    }
    return begins_with_int(TREE_TYPE(type)) ? 4 : 8;
}

static void choose_width(gcall *call)
{
    const char *name = external_callee(call);
    unsigned argument = name ? array_argument(name) : 0;
    if (argument == 0 || argument > gimple_call_num_args(call)) {
        return;
    }
    unsigned width = width_of(call, argument);
    /* These have a list of nodes too. */
    if (nx_library_lists("nx_nfork nx_load*", name + (name[0] == '_')) && width_of(call, 1)) {
        if (width && width != width_of(call, 1)) {
            error_at(gimple_location(call),
                     "one list of %qs is of %<int%> and one of %<long%>; build with %<-m32%>",
                     name);
        }
        width = width_of(call, 1);
    }
    if (width == 4) {
        renamed.insert(name);
        tree narrow = external_function(std::string("nx_int_") + name, gimple_call_fntype(call));
        TREE_NOTHROW(narrow) = 0; /* the call may already have a way out for exceptions */
        gimple_call_set_fndecl(call, narrow);
    }
}

void choose_widths(function *body)
{
    if (!lang_GNU_Fortran() && int_size_in_bytes(long_integer_type_node) == 8) {
        for (gcall *call : calls_in(body)) {
            choose_width(call);
        }
    }
}

void note_own_routine(tree routine)
{
    std::string name = library_name_of(routine);
    if (!TREE_PUBLIC(routine)) {
        return;
    }
    if (!lang_GNU_Fortran() && array_argument(name.c_str())) {
        aliases["nx_int_" + name] = name;
    }
    for (const auto &row : INTRINSICS) {
        std::string symbol = std::string(row.name) + "_";
        if (symbol == IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(routine)) &&
            TYPE_MODE(TREE_TYPE(TREE_TYPE(routine))) == row.result) {
            aliases[row.intrinsic] = symbol;
        }
    }
}

void write_aliases(FILE *assembly)
{
    /* An unused reference is enough to draw the program's own routine out of an archive. */
    for (const std::string &name : renamed) {
        fprintf(assembly, "\t.globl %s\n", name.c_str());
    }
    for (const auto &[alias, name] : aliases) {
        fprintf(assembly, "\t.weak %s\n\t.set %s, %s\n", alias.c_str(), alias.c_str(),
                name.c_str());
    }
}

} // namespace nx
