#include "nx/core/clock.h"

#include <unistd.h>

#include "hypercube/support/hints.h"
#include "nx/core/charge.h"

/* A computing node reports its clock after each quantum, so that it can be killed and so that
 * other boards can go on. It is held only once it is a window ahead of the slowest. */
#define QUANTUM (100 * HC_MILLISECOND)
#define WINDOW (4 * QUANTUM)

enum {
    IDLE_CALLS = 20 /* more computing than this between two polls is work */
};

const hc_machine *nx_machine(void)
{
    return &hc_setup.machine;
}

void nx_charge_work(double picoseconds)
{
    double speed = hc_running->speed;
    nx_meter_budget -= hc_time_round(speed == 1 ? picoseconds : picoseconds / speed);
}

/* Until it hears, the engine can resume no node that is later than this one's last resumption. The
 * alarm falls half-way, so that nodes whose calls overlap are resumed together. */
void nx_announce_work(double picoseconds)
{
    if (!hc_running->forked && !hc_running->stopping) {
        nx_yield_until(hc_node_now() - hc_time_round(picoseconds / hc_running->speed) / 2);
    }
}

void nx_set_budget(void)
{
    const nx_node *self = nx_self();
    hc_time deadline = hc_earlier(self->base.resumed_at + QUANTUM, hc_setup.time_limit + 1);
    if (nx_alarm_may_ring()) {
        deadline = hc_earlier(deadline, self->alarm);
    }
    if (nx_handlers_may_run()) {
        deadline = self->due_handlers.first ? 0 : hc_earlier(deadline, self->base.trap_horizon);
    }
    hc_node_set_deadline(deadline);
}

void nx_block(hc_record *block)
{
    static const char no_engine[] = "nxrun: a child of fork cannot make NX calls\n";
    if (hc_running->forked) {
        _exit(write(STDERR_FILENO, no_engine, sizeof no_engine - 1) < 0 ? 2 : 1);
    }
    if (block->flags & HC_INTERRUPTIBLE && nx_alarm_may_ring()) {
        block->value = hc_earlier(block->value, nx_self()->alarm);
    }
    if (!nx_handlers_may_run()) {
        block->flags &= (uint16_t)~HC_INTERRUPTIBLE;
    }
    hc_node_block(block);
    nx_set_budget();
}

HC_APART HC_FLAT void nx_yield_until(hc_time alarm)
{
    nx_block(&(hc_record){.ticket = HC_NO_TICKET, .value = alarm});
}

/* A request that reaches another node must come a lookahead after the last resumption. So a node
 * with a backlog yields after the request, and never between it and its overhead. */
void nx_request(hc_record *request, const void *payload)
{
    nx_node *self = nx_self();
    hc_node_request(request, payload);
    self->polling_since = hc_only_looks(request) ? self->polling_since : 0;
    if (hc_node_has_backlog()) {
        nx_yield_until(hc_node_now());
    } else if (self->armed) {
        nx_set_budget();
    }
}

void nx_catch_up(void)
{
    while (hc_node_now() >= hc_running->horizon) {
        nx_yield_until(hc_node_now());
    }
}

void nx_yield_if_ahead(void)
{
    if (hc_node_now() >= hc_running->resumed_at + QUANTUM) {
        nx_yield_until(hc_later(0, hc_node_now() - WINDOW));
    }
}

void nx_note_vain_poll(void)
{
    nx_node *self = nx_self();
    const hc_time *prices = hc_setup.machine.operation_time;
    hc_time now = hc_node_now();
    hc_time work = now - self->base.overhead;
    if (!self->polling_since ||
        work - self->work_at_poll > IDLE_CALLS * (prices[HC_OP_CALL] + prices[HC_OP_BRANCH])) {
        self->polling_since = self->polling_told = now;
    } else if (now - self->polling_told >= HC_POLLING_PERIOD) {
        self->polling_told = now;
        nx_request(&(hc_record){.kind = HC_POLLING,
                                .ticket = HC_NO_TICKET,
                                .value = self->polling_since,
                                .payload_bytes = HC_CALL_NAME_BYTES},
                   self->base.call);
    }
    self->work_at_poll = work;
}
