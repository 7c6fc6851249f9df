/* The running node's time: spending it, and letting the engine catch up. No handler runs here. */
#ifndef NX_CLOCK_H
#define NX_CLOCK_H

#include "nx/core/processor.h"

static inline void nx_trace(hc_span_kind kind, hc_time duration)
{
    if (__builtin_expect(hc_setup.tracing != 0, false)) {
        hc_node_span(kind, duration);
        if (kind == HC_SPAN_SEND || kind == HC_SPAN_RECEIVE) {
            nx_processor_report();
        }
    }
}

static inline void nx_spend_untraced(hc_time cost)
{
    nx_meter_budget -= cost;
    hc_running->overhead += cost;
}

/* Charges processor time in NX's own software. */
static inline void nx_spend_on(hc_span_kind kind, hc_time cost)
{
    nx_spend_untraced(cost);
    nx_trace(kind, cost);
}

static inline void nx_spend(hc_time cost)
{
    nx_spend_on(HC_SPAN_SYSTEM, cost);
}

/* The time, as a program reads it. Reading takes time, so a loop that watches the clock ends. */
static inline hc_time nx_read_clock(void)
{
    nx_spend_untraced(hc_setup.machine.clock_time);
    nx_self()->polling_since = 0;
    return hc_node_now();
}

/* Sets the budget, after a change to the horizon or to which handlers may run. */
void nx_set_budget(void);

/* Submits a request that the node does not wait for yet. */
void nx_request(hc_record *request, const void *payload);

/* Blocks as `block` says, and as HC_INTERRUPTIBLE only if a handler may run.
 * It can return early, so call it in a loop. */
void nx_block(hc_record *block);

/* Return when the engine has reached `alarm`, and when the node is not far ahead of the slowest. */
void nx_yield_until(hc_time alarm);
void nx_yield_if_ahead(void);

/* Returns when every completion up to the node's clock has been delivered. Takes no time. */
void nx_catch_up(void);

/* A poll has found nothing. The engine hears of a node that does little else for long. */
void nx_note_vain_poll(void);

#endif
