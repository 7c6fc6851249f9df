/* Handlers run on the node's own stack, at the first meter check or wait at or after their
 * completion, one at a time and in order of completion. */
#ifndef NX_HANDLERS_H
#define NX_HANDLERS_H

#include "nx/core/node.h"

static inline bool nx_handlers_may_run(void)
{
    return nx_self()->armed && !nx_self()->deferrals;
}

void nx_handlers_run_due(void);

/* Runs every handler that is due, if handlers may run. */
static inline void nx_handlers_run(void)
{
    if (nx_handlers_may_run()) {
        nx_handlers_run_due();
    }
}

/* These nest. Handlers that fell due in between run at the next check. */
void nx_handlers_defer(void);
void nx_handlers_allow(void);

void nx_handlers_add_due(nx_node *node, int32_t id);

#endif
