/* What GCC's C++ front end must be told, for period programs and for the meter. */
#ifndef NX_METER_CXX_H
#define NX_METER_CXX_H

#include "nx/meter/gcc.h"

namespace nx
{

/* Call it for each declaration of a C++ file, of which nx_implicit.h makes the first. */
void note_cxx_declaration(tree declaration);

/* Whether this is a body that GCC has only to inline it, such as a member of std::string. If so it
 * is now never inlined, so that -O cannot decide whether it is metered. */
bool leave_to_library(tree function);

} // namespace nx

#endif
