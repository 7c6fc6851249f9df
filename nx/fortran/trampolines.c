/* An internal procedure that is passed as an argument is called through a few instructions that
 * its host writes on the stack. So is a nested function of GNU C. */
#include "nx/core/call.h"
#include "nx/process/exit.h"

/* The meter calls this before each such write. */
void nx_allow_trampolines(void);

void nx_allow_trampolines(void)
{
    if (!hc_stack_allow_code(&hc_running->stack)) {
        hc_node_end(HC_REFUSED, 1,
                    "passed an internal procedure as an argument, which needs an executable stack, "
                    "and this system forbids one");
    }
}
