#include "nx/core/clock.h"

#include <unistd.h>

#include "nx/core/charge.h"
#include "nx/core/handlers.h"

/* A computing node reports its clock after each quantum, so that it can be killed and so that
 * other boards can go on. It is held only once it is a window ahead of the slowest. */
#define QUANTUM (100 * HC_MILLISECOND)
#define WINDOW (4 * QUANTUM)

const hc_machine *nx_machine(void)
{
    return &hc_setup.machine;
}

void nx_charge_work(double picoseconds)
{
    nx_meter_budget -= hc_time_round(picoseconds / hc_running->speed);
}

void nx_set_budget(void)
{
    const nx_node *self = nx_self();
    hc_time deadline = self->base.resumed_at + QUANTUM;
    if (nx_handlers_may_run()) {
        deadline = self->due_handlers.first ? 0 : hc_earlier(deadline, self->base.horizon);
    }
    hc_node_set_deadline(deadline);
}

void nx_block(hc_record *block)
{
    static const char no_engine[] = "nxrun: a child of fork cannot make NX calls\n";
    if (nx_self()->forked) {
        _exit(write(STDERR_FILENO, no_engine, sizeof no_engine - 1) < 0 ? 2 : 1);
    }
    if (!nx_handlers_may_run()) {
        block->flags &= (uint16_t)~HC_INTERRUPTIBLE;
    }
    hc_node_block(block);
    nx_set_budget();
}

static void yield_until(hc_time alarm)
{
    nx_block(&(hc_record){.ticket = HC_NO_TICKET, .value = alarm});
}

void nx_request(hc_record *request, const void *payload)
{
    if (hc_node_has_backlog()) {
        yield_until(hc_node_now());
    }
    hc_node_request(request, payload);
    if (nx_self()->armed) {
        nx_set_budget();
    }
}

void nx_catch_up(void)
{
    while (hc_node_now() >= hc_running->horizon) {
        yield_until(hc_node_now());
    }
}

void nx_meter_expired(void)
{
    nx_node *self = nx_self();
    if (self->forked) {
        hc_node_set_deadline(hc_node_now() + HC_TIME_LIMIT);
        return;
    }
    nx_handlers_run();
    if (hc_node_now() >= self->base.resumed_at + QUANTUM) {
        yield_until(hc_later(0, hc_node_now() - WINDOW));
    }
    nx_set_budget();
}

void nx_sleep(hc_time duration)
{
    hc_time until = hc_earlier(hc_node_now() + duration, HC_NEVER - 1);
    for (nx_handlers_run(); hc_node_now() < until; nx_handlers_run()) {
        nx_block(&(hc_record){.ticket = HC_NO_TICKET, .value = until, .flags = HC_INTERRUPTIBLE});
    }
}
