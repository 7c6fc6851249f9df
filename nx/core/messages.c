#include "nx/core/messages.h"

#include "hypercube/support/hints.h"
#include "nx/core/clock.h"
#include "nx/core/errors.h"
#include "nx/core/hollow.h"

static hc_startup startups[2]; /* by three_trips */

void nx_messages_init(void)
{
    startups[false] = hc_machine_startup(&hc_setup.machine, false);
    startups[true] = hc_machine_startup(&hc_setup.machine, true);
}

static const hc_startup *startup_of(int32_t type, int32_t bytes)
{
    return &startups[hc_takes_three_trips(&hc_setup.machine, type, bytes)];
}

void nx_spend_on_sending(void)
{
    nx_spend(startup_of(0, 0)->send);
}

static hc_record record_of(hc_kind kind, nx_envelope envelope, uint16_t flags)
{
    return (hc_record){.kind = (uint16_t)kind,
                       .flags = flags,
                       .type = envelope.type,
                       .peer = envelope.node,
                       .peer_pid = envelope.pid,
                       .pid = nx_self()->pid,
                       .length = envelope.count};
}

HC_FLAT int32_t nx_message_send(nx_envelope envelope, const void *buffer, uint16_t flags)
{
    nx_spend_on(HC_SPAN_SEND, startup_of(envelope.type, envelope.count)->send);
    hc_record request = record_of(HC_SEND, envelope, flags);
    request.payload_bytes = (uint32_t)envelope.count;
    if (hc_setup.hollow_bytes && nx_hollow_out(buffer, envelope.count)) {
        request.flags |= HC_HOLLOW;
        request.payload_bytes = 0;
    }
    return nx_ticket_open(&request, buffer, NULL);
}

HC_FLAT int32_t nx_message_post(nx_envelope selection, void *buffer, uint16_t flags)
{
    nx_spend_on(HC_SPAN_RECEIVE, hc_setup.machine.post_time);
    hc_record request = record_of(HC_POST, selection, flags);
    return nx_ticket_open(&request, NULL, buffer);
}

bool nx_message_fits(const nx_ticket *ticket)
{
    const nx_envelope *message = &ticket->envelope;
    if (ticket->purpose != HC_RECEIVING || message->count <= ticket->room) {
        return true;
    }
    nx_refuse(EMSGSIZE, "the message of type %d from node %d has %d bytes, and the buffer holds %d",
              message->type, nx_number_of(message->node), message->count, ticket->room);
    return false;
}

int32_t nx_message_finish(int32_t id, nx_envelope *envelope)
{
    const nx_ticket *ticket = nx_ticket_of(id);
    *envelope = ticket->envelope;
    nx_ticket_close(id);
    if (ticket->purpose != HC_RECEIVING) {
        return envelope->count;
    }
    nx_spend_on(HC_SPAN_RECEIVE, startup_of(envelope->type, envelope->count)->receive +
                                     ticket->value * hc_setup.machine.copy_per_byte);
    return nx_message_fits(ticket) ? envelope->count : -1;
}

static bool is_known_miss(const nx_node *self, nx_envelope selection)
{
    if (hc_node_now() >= self->base.horizon ||
        self->missed_at_mail_count != self->base.mail_count) {
        return false;
    }
    for (uint32_t i = 0; i < self->miss_count && i < NX_REMEMBERED_MISSES; i++) {
        const nx_envelope *miss = &self->misses[i];
        if (miss->type == selection.type && miss->node == selection.node &&
            miss->pid == selection.pid) {
            return true;
        }
    }
    return false;
}

static void remember_miss(nx_node *self, nx_envelope selection, int32_t mail_count)
{
    if (self->missed_at_mail_count != mail_count) {
        self->missed_at_mail_count = mail_count;
        self->miss_count = 0;
    }
    self->misses[self->miss_count++ % NX_REMEMBERED_MISSES] = selection;
}

bool nx_message_probe(nx_envelope selection, nx_envelope *envelope)
{
    nx_node *self = nx_self();
    if (is_known_miss(self, selection)) {
        nx_tickets_land(HC_NO_TICKET);
        return false;
    }
    hc_record request = record_of(HC_PROBE, selection, 0);
    const nx_ticket *answer = nx_ask(&request, NULL, NULL);
    if (answer->envelope.count < 0) {
        remember_miss(self, selection, (int32_t)answer->value);
        return false;
    }
    *envelope = answer->envelope;
    return true;
}
