#include "nx/core/waits.h"

#include "hypercube/support/hints.h"
#include "nx/core/callback.h"
#include "nx/core/handlers.h"

/* A trap that the node has yet to hear of ends the block at once, so it need not yield to ask. */
void nx_ticket_wait(int32_t id)
{
    const nx_node *self = nx_self();
    int32_t statements = nx_handlers_begin_wait();
    if (nx_ticket_of(id)->state != NX_TICKET_OPEN || self->due_handlers.first || self->alarm ||
        self->base.hides_traps) {
        nx_handlers_run();
    }
    while (nx_ticket_of(id)->state == NX_TICKET_OPEN) {
        nx_ticket_block(id, HC_INTERRUPTIBLE);
        nx_handlers_run();
    }
    nx_handlers_end_wait(statements);
    nx_tickets_land(id);
}

HC_FLAT int32_t nx_message_wait(int32_t id, nx_envelope *envelope)
{
    nx_ticket_wait(id);
    return nx_message_finish(id, envelope);
}

void nx_message_await(nx_envelope selection, nx_envelope *envelope)
{
    nx_node *self = nx_self();
    int32_t statements = nx_handlers_begin_wait();
    for (nx_handlers_run(); !nx_message_probe(selection, envelope); nx_handlers_run()) {
        if (self->missed_at_mail_count == self->base.mail_count &&
            !(nx_handlers_may_run() && self->due_handlers.first)) {
            nx_block(&(hc_record){.ticket = HC_NO_TICKET,
                                  .value = HC_NEVER,
                                  .flags = HC_UNTIL_MAIL | HC_INTERRUPTIBLE | HC_RECEIVING,
                                  .type = selection.type,
                                  .peer = selection.node});
        }
    }
    nx_handlers_end_wait(statements);
}

hc_time nx_sleep(hc_time duration)
{
    nx_node *self = nx_self();
    uint32_t signals = self->signals_taken;
    hc_time until =
        duration == HC_NEVER ? HC_NEVER : hc_earlier(hc_node_now() + duration, HC_NEVER - 1);
    hc_time start = hc_node_now();
    for (nx_handlers_run(); hc_node_now() < until && self->signals_taken == signals;
         nx_handlers_run()) {
        nx_block(&(hc_record){.ticket = HC_NO_TICKET, .value = until, .flags = HC_INTERRUPTIBLE});
    }
    self->work_at_poll += hc_node_now() - start;
    return hc_later(0, until - hc_node_now());
}

HC_APART void nx_meter_expired(void)
{
    nx_node *self = nx_self();
    NX_NOTE_FRAME();
    if (self->base.forked || self->base.stopping) {
        hc_node_set_deadline(hc_node_now() + HC_TIME_LIMIT);
        return;
    }
    if (hc_node_now() > hc_setup.time_limit) {
        nx_yield_until(hc_node_now());
    }
    nx_handlers_run();
    nx_yield_if_ahead();
    nx_set_budget();
}
