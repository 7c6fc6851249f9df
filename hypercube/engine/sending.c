#include "hypercube/engine/state.h"
#include "hypercube/support/hints.h"

/* What a message counts for against the limit on pending ones, beside its data. */
enum {
    MESSAGE_BYTES = 328
};

hc_message *hc_sending_create(hc_engine *self, hc_request *send, int32_t address)
{
    const hc_record *record = &send->record;
    hc_message *message = hc_blocks_take(&self->blocks, sizeof *message);
    self->held_bytes += MESSAGE_BYTES + (send->copies++ ? 0 : record->payload_bytes);
    ++*hc_inbound(self, record, address);
    send->users++;
    message->send = send;
    message->receive = NULL;
    message->held_until = 0;
    message->serial = self->nodes[record->node].messages++;
    message->announced = message->has_data = message->in_line = false;
    message->pooled = message->unasked = message->discarded = message->injected = false;
    message->loss = HC_LOSS_SCRIPTED;
    message->first_relay = message->next_relay = NULL;

    hc_transfer *transfer = &message->transfer;
    transfer->network = self->network;
    transfer->from = record->node;
    transfer->to = address;
    transfer->bytes = hc_bytes_sent(record);
    transfer->three_trips =
        hc_takes_three_trips(&self->options.machine, record->type, transfer->bytes);
    transfer->order = hc_order(HC_PHASE_MACHINE, record->node, message->serial);
    transfer->lateness = 0;

    hc_account *account = &self->nodes[record->node].account;
    account->messages_sent++;
    account->bytes_sent += transfer->bytes;
    return message;
}

void hc_sending_free(hc_engine *self, hc_message *message)
{
    hc_request *send = message->send;
    self->held_bytes -= MESSAGE_BYTES + (--send->copies ? 0 : send->record.payload_bytes);
    hc_request_release(self, send);
    hc_blocks_give(&self->blocks, message, sizeof *message);
}

hc_message *hc_sending_address(hc_engine *self, hc_request *send, int32_t from, int32_t to)
{
    const hc_record *record = &send->record;
    hc_message *message = hc_sending_create(self, send, to);
    message->transfer.from = from;
    hc_fate fate = {0};
    if (self->disturbed) {
        int32_t type = record->type < HC_FIRST_SYSTEM_TYPE ? record->type : HC_ANY;
        fate = hc_disturbance_fate(&self->options.disturbance, record->node, to, type,
                                   message->serial);
    }
    message->transfer.lateness = fate.lateness;
    message->discarded = fate.lost;
    message->unasked = fate.lost || record->peer == HC_ANY;
    if (!fate.may_be_overtaken && !fate.lost) {
        message->in_line = true;
        hc_queues_append(&self->pairs, (uint64_t)record->node << 16 | (uint64_t)to, &message->line);
    }
    send->unsent += from == record->node;
    HC_OBSERVE(self, sent, message, record->time);
    return message;
}

/* Each copy after the first starts a sender's overhead after the one before it. */
static void send_in_turn(hc_engine *self, hc_message *message, hc_time start, hc_time now)
{
    for (; message; message = message->next_relay) {
        hc_transit_send(self->transit, &message->transfer, start, now);
        start += self->startup[message->transfer.three_trips].send;
    }
}

HC_APART void hc_sending_relay(hc_engine *self, const hc_message *message, hc_time now)
{
    const hc_startup *startup = &self->startup[message->transfer.three_trips];
    send_in_turn(self, message->first_relay, now + startup->receive + startup->send, now);
}

HC_FLAT void hc_act_send(hc_engine *self, hc_request *request, hc_time now)
{
    const hc_record *record = &request->record;
    request->unsent = 0;
    hc_message *first = record->peer == HC_ANY
                            ? hc_broadcast_plan(self, request)
                            : hc_sending_address(self, request, record->node, record->peer);
    if (!first) {
        hc_nodes_complete(self, request, &(hc_record){.time = now}, NULL);
    }
    send_in_turn(self, first, now, now);
}
