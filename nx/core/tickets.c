#include "nx/core/tickets.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"
#include "nx/core/clock.h"
#include "nx/core/errors.h"

/* How often a node asks depends on horizons, so asking must not disturb which ids are free. */
enum {
    ASKING = 0
};

HC_APART static void add_tickets(nx_node *self, int32_t count)
{
    self->tickets = hc_reallocate(self->tickets, (size_t)count, sizeof *self->tickets);
    for (int32_t id = count - 1; id >= self->ticket_count; id--) {
        self->tickets[id] = (nx_ticket){.next = self->unused_tickets};
        self->unused_tickets = id == ASKING ? self->unused_tickets : id + 1;
    }
    self->ticket_count = count;
}

void nx_tickets_init(nx_node *node)
{
    add_tickets(node, 4);
}

static void submit(int32_t id, hc_record *request, const void *payload, void *buffer)
{
    nx_ticket *ticket = nx_ticket_of(id);
    ticket->state = NX_TICKET_OPEN;
    ticket->purpose = request->kind == HC_POST ? HC_RECEIVING : 0;
    ticket->purpose |= request->kind == HC_SEND ? HC_SENDING : 0;
    ticket->is_public = ticket->ignored = ticket->owns_data = ticket->watched = false;
    ticket->interrupts = request->flags & HC_INTERRUPTS;
    ticket->info_bytes = 0;
    ticket->merged = 0;
    ticket->room = buffer ? request->length : 0;
    ticket->envelope =
        (nx_envelope){request->type, request->peer, request->peer_pid, hc_bytes_sent(request)};
    ticket->buffer = buffer;
    ticket->data = NULL;
    nx_self()->armed += ticket->interrupts;
    request->ticket = id;
    nx_request(request, payload);
}

int32_t nx_ticket_open(hc_record *request, const void *payload, void *buffer)
{
    nx_node *self = nx_self();
    if (!self->unused_tickets) {
        if (self->ticket_count == NX_MAX_TICKETS) {
            nx_checked(nx_refuse(EMFILE,
                                 "%d ids are in use; msgwait, msgdone or msgignore frees one",
                                 NX_MAX_TICKETS));
        }
        add_tickets(self, 2 * self->ticket_count);
    }
    int32_t id = self->unused_tickets - 1;
    self->unused_tickets = self->tickets[id].next;
    submit(id, request, payload, buffer);
    return id;
}

void nx_ticket_close(int32_t id)
{
    nx_ticket *ticket = nx_ticket_of(id);
    ticket->state = NX_TICKET_UNUSED;
    ticket->is_public = false;
    ticket->next = nx_self()->unused_tickets;
    nx_self()->unused_tickets = id + 1;
}

void nx_ticket_withhold(int32_t id)
{
    assert(nx_self()->unused_tickets == id + 1);
    nx_self()->unused_tickets = nx_ticket_of(id)->next;
}

static void add_due_handler(nx_node *node, int32_t id)
{
    nx_ticket_list *due = &node->due_handlers;
    node->tickets[id].next_due = 0;
    *(due->first ? &node->tickets[due->last - 1].next_due : &due->first) = id + 1;
    due->last = id + 1;
}

void nx_tickets_complete(hc_node *node, const hc_record *completion, const char *payload)
{
    nx_node *self = (nx_node *)node;
    int32_t id = completion->ticket;
    assert(id >= 0 && id < self->ticket_count && self->tickets[id].state == NX_TICKET_OPEN);
    nx_ticket *ticket = &self->tickets[id];
    ticket->state = NX_TICKET_DELIVERED;
    ticket->value = completion->value;
    if (ticket->purpose != HC_SENDING) {
        ticket->envelope = (nx_envelope){completion->type, completion->peer, completion->peer_pid,
                                         completion->length};
    }
    ticket->next = 0;
    *(self->unlanded.first ? &self->tickets[self->unlanded.last - 1].next : &self->unlanded.first) =
        id + 1;
    self->unlanded.last = id + 1;
    if (completion->payload_bytes) {
        ticket->data = payload;
        self->first_borrowing = self->first_borrowing ? self->first_borrowing : id + 1;
    }
    if (ticket->interrupts) {
        add_due_handler(self, id);
    }
}

static size_t data_bytes(const nx_ticket *ticket)
{
    return (size_t)(ticket->envelope.count < ticket->room ? ticket->envelope.count : ticket->room);
}

void nx_tickets_keep(hc_node *node)
{
    nx_node *self = (nx_node *)node;
    while (self->first_borrowing) {
        nx_ticket *ticket = &self->tickets[self->first_borrowing - 1];
        if (ticket->data) {
            size_t bytes = data_bytes(ticket);
            ticket->data = memcpy(hc_reallocate(NULL, bytes, 1), ticket->data, bytes);
            ticket->owns_data = true;
        }
        self->first_borrowing = ticket->next;
    }
}

/* Fletcher's two sums, over pairs of words. */
HC_APART uint64_t nx_checksum(const void *buffer, size_t bytes)
{
    typedef uint64_t pair __attribute__((vector_size(2 * sizeof(uint64_t))));
    const unsigned char *next = buffer;
    size_t left = bytes;
    pair sums = {0};
    pair sums_of_sums = {0};
#pragma GCC unroll 4
    for (pair words; left >= sizeof words; left -= sizeof words, next += sizeof words) {
        memcpy(&words, next, sizeof words);
        sums += words;
        sums_of_sums += sums;
    }
    uint64_t sum = sums[0] + sums[1];
    uint64_t sum_of_sums = 2 * (sums_of_sums[0] + sums_of_sums[1]) - sums[1];
    while (left) {
        sum = sum * 257 + next[--left];
    }
    return sum ^ (sum_of_sums << 31 | sum_of_sums >> 33);
}

static uint64_t checksum_of(const nx_ticket *ticket)
{
    return nx_checksum(ticket->buffer, (size_t)ticket->envelope.count);
}

void nx_ticket_watch(int32_t id, const void *buffer)
{
    nx_ticket *ticket = nx_ticket_of(id);
    ticket->watched = !hc_setup.hollow_bytes;
    ticket->buffer = (void *)buffer;
    ticket->checksum = ticket->watched ? checksum_of(ticket) : 0;
    ticket->site = hc_running->site;
}

HC_APART static void warn_of_change(const nx_ticket *ticket)
{
    uint32_t site = hc_running->site;
    hc_running->site = ticket->site;
    nx_warn(NX_WARN_CHANGED_BUFFER,
            "changed the buffer of an isend (type %d) before learning that it was done",
            ticket->envelope.type);
    hc_running->site = site;
}

HC_APART static noreturn void refuse_overrun(const nx_ticket *ticket)
{
    const nx_envelope *message = &ticket->envelope;
    const hc_heap_block *block = hc_heap_find(hc_running->heap, ticket->buffer);
    size_t spare = block ? hc_heap_usable_bytes(block) - block->bytes : 0;
    size_t room = hc_node_room(ticket->buffer);
    nx_refuse(EFAULT, "the %zu bytes of type %d from node %d overrun the buffer, which has %s%zu",
              data_bytes(ticket), message->type, nx_number_of(message->node),
              block ? "" : "at most ", room > spare ? room - spare : 0);
    nx_fail();
}

static void land_first(nx_node *self)
{
    int32_t id = self->unlanded.first - 1;
    nx_ticket *ticket = &self->tickets[id];
    self->unlanded.first = ticket->next;
    if (self->first_borrowing == id + 1) {
        self->first_borrowing = ticket->next;
    }
    ticket->state = NX_TICKET_LANDED;
    if (ticket->data && data_bytes(ticket) > hc_node_room(ticket->buffer)) {
        refuse_overrun(ticket);
    }
    if (ticket->data) {
        memcpy(ticket->buffer, ticket->data, data_bytes(ticket));
    }
    if (ticket->owns_data) {
        free((void *)ticket->data);
        ticket->owns_data = false;
    }
    if (ticket->ignored && !ticket->interrupts) {
        nx_ticket_close(id);
    } else if (ticket->watched && ticket->checksum != checksum_of(ticket)) {
        warn_of_change(ticket);
    }
}

void nx_tickets_land(int32_t id)
{
    nx_node *self = nx_self();
    while (self->unlanded.first &&
           (id == HC_NO_TICKET || self->tickets[id].state == NX_TICKET_DELIVERED)) {
        land_first(self);
    }
}

void nx_ticket_block(int32_t id, uint16_t flags)
{
    const nx_ticket *ticket = nx_ticket_of(id);
    nx_block(&(hc_record){.ticket = id,
                          .value = HC_NEVER,
                          .flags = flags | ticket->purpose,
                          .type = ticket->envelope.type,
                          .peer = ticket->envelope.node,
                          .length = ticket->envelope.count});
}

const nx_ticket *nx_ask(hc_record *request, const void *payload, void *buffer)
{
    submit(ASKING, request, payload, buffer);
    while (nx_ticket_of(ASKING)->state == NX_TICKET_OPEN) {
        nx_ticket_block(ASKING, 0);
    }
    nx_tickets_land(ASKING);
    return nx_ticket_of(ASKING);
}

void nx_tickets_free(nx_node *node)
{
    for (int32_t id = 0; id < node->ticket_count; id++) {
        if (node->tickets[id].owns_data) {
            free((void *)node->tickets[id].data);
        }
    }
    free(node->tickets);
}
