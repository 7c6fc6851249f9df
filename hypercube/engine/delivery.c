/* A message at its receiver.
 *
 * It is announced when its request or its data comes, and admitted once every earlier message
 * of its pair has been. Then it is matched, or else pending; a long one that is pending gets its
 * grant when the pool has room. It is received when it has both a receive and its data. */
#include <stdlib.h>
#include <sys/param.h>

#include "hypercube/engine/state.h"
#include "hypercube/support/hints.h"

static hc_message *message_of(hc_transfer *transfer)
{
    return HC_OWNER(transfer, hc_message, transfer);
}

static int64_t pool_room(const hc_engine *self, int32_t address)
{
    return self->options.machine.pool_bytes - self->nodes[address].pool_used_bytes;
}

static void grant(hc_engine *self, hc_message *message, hc_time now)
{
    if (message->in_line) {
        hc_queues_remove(&self->ungranted, &message->line);
        message->held_until = now;
        message->in_line = false;
    }
    hc_transit_grant(self->transit, &message->transfer, now);
}

static void grant_into_pool(hc_engine *self, hc_message *message, hc_time now)
{
    message->pooled = true;
    self->nodes[message->transfer.to].pool_used_bytes += message->transfer.bytes;
    grant(self, message, now);
}

static void await_pool(hc_engine *self, hc_message *message)
{
    hc_node_slot *node = &self->nodes[message->transfer.to];
    hc_queues_append(&self->ungranted, (uint64_t)message->transfer.to, &message->line);
    message->in_line = true;
    if (hc_link_is_first(&message->line) || message->transfer.bytes < node->least_ungranted_bytes) {
        node->least_ungranted_bytes = message->transfer.bytes;
    }
}

HC_APART static void refill_pool(hc_engine *self, int32_t address, hc_time now)
{
    hc_link *link = hc_queues_first(&self->ungranted, (uint64_t)address);
    while (link && pool_room(self, address) >= self->nodes[address].least_ungranted_bytes) {
        hc_message *message = HC_OWNER(link, hc_message, line);
        link = hc_link_next(link);
        if (message->transfer.bytes <= pool_room(self, address)) {
            grant_into_pool(self, message, now);
        }
    }
}

static void retire(hc_engine *self, hc_message *message, hc_time now)
{
    HC_OBSERVE(self, retired, message, now);
    if (message->pooled) {
        self->nodes[message->transfer.to].pool_used_bytes -= message->transfer.bytes;
        refill_pool(self, message->transfer.to, now);
    }
    hc_sending_free(self, message);
}

static void end_receive(hc_engine *self, hc_request *receive)
{
    hc_queues_remove(&self->unfinished, &receive->by_node);
    hc_request_release(self, receive);
}

static void deliver(hc_engine *self, hc_message *message, hc_time now)
{
    const hc_record *sent = &message->send->record;
    const hc_record *posted = &message->receive->record;
    int32_t bytes = message->transfer.bytes;
    hc_record answer = {
        .time = now,
        .type = sent->type,
        .peer = sent->node,
        .peer_pid = sent->pid,
        .length = bytes,
        .value = hc_transit_bytes_by(&message->transfer, message->arrived_at, posted->time),
        .payload_bytes = MIN(sent->payload_bytes, (uint32_t)posted->length)};
    hc_nodes_complete(self, message->receive, &answer, message->send->payload);
    hc_account *account = &self->nodes[posted->node].account;
    account->messages_received++;
    account->bytes_received += bytes;
    HC_OBSERVE(self, received, message, now);
    end_receive(self, message->receive);
    retire(self, message, now);
}

/* For an admitted message that has just got a receive, or been discarded. */
static void proceed(hc_engine *self, hc_message *message, hc_time now)
{
    if (!message->has_data) {
        if (message->transfer.trip == HC_TRIP_REQUEST) {
            grant(self, message, now);
        }
    } else if (message->discarded) {
        retire(self, message, now);
    } else {
        deliver(self, message, now);
    }
}

static void match(hc_engine *self, hc_message *message, hc_request *receive, hc_time now)
{
    message->receive = receive;
    receive->message = message;
    proceed(self, message, now);
}

HC_APART static void drop(hc_engine *self, hc_message *message, hc_time now)
{
    hc_node_slot *node = &self->nodes[message->transfer.to];
    node->account.dropped++;
    message->loss = message->discarded                              ? HC_LOSS_SCRIPTED
                    : node->down                                    ? HC_LOSS_DOWN
                    : message->send->record.time < node->cleared_at ? HC_LOSS_CLEARED
                                                                    : HC_LOSS_UNPOSTED;
    message->discarded = true;
    HC_OBSERVE(self, dropped, message, now);
    proceed(self, message, now);
}

static void keep_pending(hc_engine *self, hc_message *message, hc_time now)
{
    int32_t address = message->transfer.to;
    hc_mailbox_add_message(self->mailbox, message);
    hc_nodes_note_mail(self, address, now);
    if (message->has_data) {
        return;
    }
    if (message->transfer.bytes <= pool_room(self, address)) {
        grant_into_pool(self, message, now);
    } else {
        await_pool(self, message);
    }
}

static void admit(hc_engine *self, hc_message *message, hc_time now)
{
    hc_node_slot *node = &self->nodes[message->transfer.to];
    --*hc_inbound(self, &message->send->record, message->transfer.to);
    if (message->discarded || node->down || message->send->record.time < node->cleared_at) {
        drop(self, message, now);
        return;
    }
    hc_request *receive = hc_mailbox_find_receive(self->mailbox, message);
    if (receive) {
        hc_mailbox_remove_receive(self->mailbox, receive);
        node->traps_begun += receive->record.flags & HC_INTERRUPTS;
        match(self, message, receive, now);
    } else if (hc_is_force_type(message->send->record.type)) {
        if (!node->account.forced_dropped++) {
            node->account.first_forced_dropped = hc_pending_of(message);
        }
        drop(self, message, now);
    } else {
        keep_pending(self, message, now);
    }
}

static void announce(hc_engine *self, hc_message *message, hc_time now)
{
    message->announced = true;
    if (!message->in_line) {
        admit(self, message, now);
        return;
    }
    hc_link *link = hc_link_is_first(&message->line) ? &message->line : NULL;
    while (link && (message = HC_OWNER(link, hc_message, line))->announced) {
        link = hc_link_next(link);
        hc_queues_remove(&self->pairs, &message->line);
        message->in_line = false;
        admit(self, message, now);
    }
}

HC_FLAT static void on_requested(void *context, hc_transfer *transfer, hc_time now)
{
    hc_engine *self = context;
    if (message_of(transfer)->unasked) {
        hc_transit_grant(self->transit, transfer, now);
    } else {
        announce(self, message_of(transfer), now);
    }
}

HC_FLAT static void on_left(void *context, hc_transfer *transfer, hc_time now)
{
    hc_request *send = message_of(transfer)->send;
    if (transfer->from == send->record.node && --send->unsent == 0) {
        hc_nodes_complete(context, send, &(hc_record){.time = now}, NULL);
    }
}

HC_FLAT static void on_arrived(void *context, hc_transfer *transfer, hc_time now)
{
    hc_engine *self = context;
    hc_message *message = message_of(transfer);
    message->has_data = true;
    message->arrived_at = now;
    HC_OBSERVE(self, arrived, message, now);
    if (message->first_relay) {
        hc_sending_relay(self, message, now);
    }
    if (!message->announced) {
        announce(self, message, now);
    } else if (message->receive || message->discarded) {
        proceed(self, message, now);
    }
}

static void on_waited(void *context, hc_transfer *transfer, hc_time now)
{
    hc_engine *self = context;
    hc_message *message = message_of(transfer);
    hc_account *account = &self->nodes[message->send->record.node].account;
    hc_time waited = now - transfer->circuit.waiting_since;
    account->channel_waiting += waited;
    account->own_port_waiting += transfer->circuit.claiming.channel == HC_PORT_OUT ? waited : 0;
    HC_OBSERVE(self, waited, message, now);
}

hc_transit_client hc_delivery_client(hc_engine *self)
{
    return (hc_transit_client){self, on_requested, on_left, on_arrived, on_waited};
}

void hc_delivery_inject(hc_engine *self, hc_request *send, int32_t address, hc_time now)
{
    hc_message *message = hc_sending_create(self, send, address);
    message->injected = true;
    message->transfer.three_trips = false;
    message->transfer.circuit = (hc_circuit){.established = now};
    message->transfer.set_out = now;
    HC_OBSERVE(self, sent, message, now);
    on_arrived(self, &message->transfer, now);
}

HC_FLAT void hc_act_post(hc_engine *self, hc_request *request, hc_time now)
{
    request->users++;
    request->message = NULL;
    hc_queues_append(&self->unfinished, (uint64_t)request->record.node, &request->by_node);
    hc_message *message = hc_mailbox_find_message(self->mailbox, &request->record);
    if (message) {
        hc_mailbox_remove_message(self->mailbox, message);
        match(self, message, request, now);
    } else {
        hc_mailbox_add_receive(self->mailbox, request);
        self->nodes[request->record.node].traps_begun -= request->record.flags & HC_INTERRUPTS;
    }
}

void hc_act_probe(hc_engine *self, hc_request *request, hc_time now)
{
    hc_record answer = {
        .time = now, .length = -1, .value = self->nodes[request->record.node].mail_count};
    const hc_message *message = hc_mailbox_find_message(self->mailbox, &request->record);
    if (message) {
        answer.type = message->send->record.type;
        answer.peer = message->send->record.node;
        answer.peer_pid = message->send->record.pid;
        answer.length = message->transfer.bytes;
    }
    hc_nodes_complete(self, request, &answer, NULL);
}

/* A message that has been matched is lost with its receive. */
static void withdraw(hc_engine *self, hc_request *receive)
{
    if (receive->message) {
        receive->message->receive = NULL;
        receive->message->discarded = true;
        receive->message->loss = HC_LOSS_WITHDRAWN;
    } else {
        hc_mailbox_remove_receive(self->mailbox, receive);
    }
    end_receive(self, receive);
}

/* Programs cancel oldest first or newest first, so the search starts from both ends. */
void hc_act_cancel(hc_engine *self, hc_request *request, hc_time now)
{
    hc_link *link = hc_queues_first(&self->unfinished, (uint64_t)request->record.node);
    for (hc_link *back = link; link; link = hc_link_next(link)) {
        back = back->previous;
        hc_request *receive = HC_OWNER(link, hc_request, by_node);
        if (receive->record.ticket != request->record.value) {
            receive = HC_OWNER(back, hc_request, by_node);
        }
        if (receive->record.ticket == request->record.value) {
            withdraw(self, receive);
            break;
        }
    }
    hc_nodes_complete(self, request, &(hc_record){.time = now}, NULL);
}

void hc_delivery_withdraw_receives(hc_engine *self, int32_t address)
{
    hc_link *link = NULL;
    while ((link = hc_queues_first(&self->unfinished, (uint64_t)address))) {
        withdraw(self, HC_OWNER(link, hc_request, by_node));
    }
}

/* With no `flush`, discards them all. */
static void discard_pending(hc_engine *self, int32_t address, const hc_record *flush, hc_time now)
{
    size_t count = 0;
    hc_message **pending = hc_mailbox_list(self->mailbox, address, &count);
    for (size_t i = 0; i < count; i++) {
        const hc_record *sent = &pending[i]->send->record;
        if (flush && (!hc_selector_admits(flush->type, sent->type) ||
                      (address == HC_HOST && flush->peer_pid != HC_ANY &&
                       flush->peer_pid != sent->peer_pid))) {
            continue;
        }
        hc_mailbox_remove_message(self->mailbox, pending[i]);
        pending[i]->discarded = true;
        pending[i]->loss = flush                       ? HC_LOSS_FLUSHED
                           : self->nodes[address].down ? HC_LOSS_DOWN
                                                       : HC_LOSS_CLEARED;
        proceed(self, pending[i], now);
    }
    free(pending);
}

void hc_delivery_discard_pending(hc_engine *self, int32_t address, hc_time now)
{
    discard_pending(self, address, NULL, now);
}

void hc_act_flush(hc_engine *self, hc_request *request, hc_time now)
{
    hc_range targets = hc_addresses_of(self, request->record.peer);
    for (int32_t address = targets.first; address <= targets.last; address++) {
        discard_pending(self, address, &request->record, now);
    }
}
