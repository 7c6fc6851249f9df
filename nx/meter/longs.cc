#include "nx/meter/longs.h"

#include "nx/libc/table.h"
#include "nx/meter/trees.h"

namespace nx
{

/* The arguments, from 0, that are a buffer and its length in bytes. */
static const struct {
    const char *names;
    unsigned buffer;
} BUFFERS[] = {
    {"csend crecv isend irecv hsend hrecv csendrecv isendrecv hsendrecv crecvx irecvx hrecvx "
     "hsendx "
     "gsendx",
     1},
    {"csendrecv isendrecv hsendrecv", 6},
    {"gopf gcol", 0},
};

static void warn_once(location_t place, const char *routine, const char *fault)
{
    static bool warned;
    if (warned || inhibit_warnings) {
        return;
    }
    warned = true;
    std::string text = std::string(routine) + fault +
                       ", but long has 8 bytes here; build with -m32 to have the i860's 4";
    /* A guess must not stop a build. */
    if (warnings_are_errors) {
        inform(place, "%s", text.c_str());
    } else {
        warning_at(place, 0, "%s", text.c_str());
    }
}

/* A typedef such as int64_t means the same at both widths. */
static bool is_long(tree type)
{
    tree plain = TYPE_MAIN_VARIANT(type);
    if (plain != long_integer_type_node && plain != long_unsigned_type_node) {
        return false;
    }
    for (tree name = TYPE_NAME(type);
         name && TREE_CODE(name) == TYPE_DECL && DECL_ORIGINAL_TYPE(name);
         name = TYPE_NAME(DECL_ORIGINAL_TYPE(name))) {
        if (strstr(name_of(name), "64")) {
            return false;
        }
    }
    return true;
}

/* The type of the object that `pointer` gives, or null if it holds anything but longs. */
static tree longs_at(tree pointer)
{
    if (!POINTER_TYPE_P(TREE_TYPE(pointer))) {
        return NULL_TREE;
    }
    tree type =
        TREE_TYPE(TREE_CODE(pointer) == ADDR_EXPR ? TREE_OPERAND(pointer, 0) : TREE_TYPE(pointer));
    return is_long(strip_array_types(type)) ? type : NULL_TREE;
}

/* Whether the length counts four bytes for each of the longs. */
static bool counts_fours(tree length, tree longs)
{
    if (tree_fits_shwi_p(length)) {
        HOST_WIDE_INT bytes = tree_to_shwi(length);
        return bytes % 8 == 4 || (bytes > 0 && 2 * bytes == int_size_in_bytes(longs));
    }
    gassign *made = definition_of(length);
    if (made && CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(made))) {
        return counts_fours(gimple_assign_rhs1(made), longs);
    }
    return made && gimple_assign_rhs_code(made) == MULT_EXPR &&
           tree_fits_shwi_p(gimple_assign_rhs2(made)) &&
           tree_to_shwi(gimple_assign_rhs2(made)) == 4;
}

static bool is_named_for_fortran(const char *name)
{
    return name[0] != '_' && name[0] != '\0' && name[strlen(name) - 1] == '_';
}

static void check_call(gcall *call, const char *name)
{
    unsigned count = gimple_call_num_args(call);
    for (const auto &row : BUFFERS) {
        if (row.buffer + 1 < count && nx_library_lists(row.names, name + (name[0] == '_'))) {
            tree longs = longs_at(gimple_call_arg(call, row.buffer));
            if (longs && counts_fours(gimple_call_arg(call, row.buffer + 1), longs)) {
                warn_once(gimple_location(call), name, " is given 4 bytes for each long");
            }
        }
    }
    for (unsigned i = 0; i < count && is_named_for_fortran(name); i++) {
        if (longs_at(gimple_call_arg(call, i))) {
            warn_once(gimple_location(call), name, " seems to be given a long for an INTEGER");
        }
    }
}

void warn_of_narrow_longs(function *body)
{
    if (lang_GNU_Fortran() || int_size_in_bytes(long_integer_type_node) != 8) {
        return;
    }
    const char *own = name_of(body->decl);
    for (tree each = DECL_ARGUMENTS(body->decl); each; each = DECL_CHAIN(each)) {
        if (TREE_PUBLIC(body->decl) && is_named_for_fortran(own) && longs_at(each)) {
            warn_once(DECL_SOURCE_LOCATION(each), own, " seems to take an INTEGER as a long");
        }
    }
    for (gcall *call : calls_in(body)) {
        if (const char *callee = external_callee(call)) {
            check_call(call, callee);
        }
    }
}

} // namespace nx
