/* GCC's headers, in the order that they need. Standard headers must come before them. */
#ifndef NX_METER_GCC_H
#define NX_METER_GCC_H

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

/* clang-format off */
#include <gcc-plugin.h>
#include <tree.h>
#include <tree-pass.h>
#include <context.h>
#include <basic-block.h>
#include <cfganal.h>
#include <cfghooks.h>
#include <cfgloop.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <gimple-walk.h>
#include <gimplify.h>
#include <gimplify-me.h>
#include <fold-const.h>
#include <ssa.h>
#include <tree-cfg.h>
#include <tree-cfgcleanup.h>
#include <tree-eh.h>
#include <cgraph.h>
#include <attribs.h>
#include <langhooks.h>
#include <output.h>
#include <cpplib.h>
#include <diagnostic-core.h>
/* clang-format on */

#endif
