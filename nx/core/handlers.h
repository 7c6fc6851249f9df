/* Handlers run on the node's own stack, at the first meter check or wait at or after their
 * completion, one at a time and in order of completion. */
#ifndef NX_HANDLERS_H
#define NX_HANDLERS_H

#include "nx/core/node.h"

void nx_handlers_run_due(void);

/* Runs every handler that is due, if handlers may run, and then the alarm's. */
static inline void nx_handlers_run(void)
{
    if (nx_handlers_may_run()) {
        nx_handlers_run_due();
    }
    if (nx_alarm_may_ring() && hc_node_now() >= nx_self()->alarm) {
        nx_self()->on_alarm();
    }
}

/* These nest. Handlers that fell due in between run at the next check. */
void nx_handlers_defer(void);
void nx_handlers_allow(void);

/* A function in a Fortran I/O list may wait for a message that only a handler can send. So the
 * open statements do not defer handlers between these two calls. */
static inline int32_t nx_handlers_begin_wait(void)
{
    int32_t statements = nx_self()->statements;
    nx_self()->statements = 0;
    nx_self()->deferrals -= statements;
    return statements;
}

static inline void nx_handlers_end_wait(int32_t statements)
{
    nx_self()->statements = statements;
    nx_self()->deferrals += statements;
}

/* The same for a function that polls. */
static inline void nx_handlers_run_for_poll(void)
{
    if (nx_self()->statements) {
        int32_t statements = nx_handlers_begin_wait();
        nx_handlers_run();
        nx_handlers_end_wait(statements);
    }
}

#endif
