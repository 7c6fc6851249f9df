/* Small questions about GCC's trees, and the symbols that the plugin adds to a program. */
#ifndef NX_METER_TREES_H
#define NX_METER_TREES_H

#include "nx/meter/gcc.h"

namespace nx
{

const char *name_of(tree declaration);

/* With Fortran's underscore or C++'s mangling, so that their RANDOM is not taken for C's. */
const char *library_name_of(tree routine);

/* Whether it comes from a header of the C library, or another of the host's C headers. */
bool is_from_system(tree declaration);

/* The name of the function that `call` reaches, or null if it is indirect or defined here. */
const char *external_callee(const gcall *call);

/* The assignment that gives a compiler's temporary its value, or null for anything else. */
gassign *definition_of(tree operand);

std::vector<gimple *> statements_of(basic_block block);

std::vector<gcall *> calls_in(function *body);

/* Adds to `code` the statements that work out `expression` and store it in `target`. */
void append_assignment(gimple_seq *code, tree target, tree expression);

/* The same, into a new variable of that type, which it returns. */
tree evaluated(gimple_seq *code, tree type, tree expression);

/* An external function of that type. The same name always gives the same declaration. */
tree external_function(const std::string &name, tree type);

/* A new declaration of one of libnx's variables. */
tree external_variable(const char *name, tree type);

/* Keeps `node` from the garbage collector, and returns it. */
tree keep(tree node);
extern const ggc_root_tab kept_roots[];

} // namespace nx

#endif
