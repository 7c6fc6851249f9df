/* Where a node program must differ from a plain one to get on with the host's C library. */
#ifndef NX_METER_SYSTEM_H
#define NX_METER_SYSTEM_H

#include "nx/meter/gcc.h"

namespace nx
{

/* With -m32, a program's structures align 8-byte members as the i860 did. Those of the system's
 * headers, such as a 64-bit `struct stat`, keep the layout that its libraries were built with. */
void keep_system_layout(tree declaration);

/* Makes a global variable `errno`, in a function that has just been parsed, the C library's. */
void share_errno(tree function);

/* Whether this stands for a library routine whose caller has paid, as what _FORTIFY_SOURCE puts
 * around one does. */
bool is_library_wrapper(tree function);

/* A nested function whose address is taken runs from the stack, so this asks for that first. */
void allow_trampolines(function *body);

} // namespace nx

#endif
