#include <string.h>

#include "hypercube/engine/state.h"
#include "hypercube/support/random.h"

void hc_nodes_wake(hc_engine *self, int32_t address, hc_time now)
{
    hc_node_slot *node = &self->nodes[address];
    if (now > node->clock) {
        node->account.waiting += now - node->clock;
        hc_observe_span(self, &node->account.block, node->account.call, now);
        node->clock = now;
    }
    node->state = HC_NODE_RUNNING;
    node->running_index = self->running_count;
    self->running[self->running_count++] = address;
    self->woken[self->woken_count++] = address;
    self->earliest_running = hc_earlier(self->earliest_running, node->clock);
}

void hc_nodes_stop_running(hc_engine *self, int32_t address, hc_node_state state)
{
    hc_node_slot *node = &self->nodes[address];
    int32_t moved = self->running[--self->running_count];
    self->running[node->running_index] = moved;
    self->nodes[moved].running_index = node->running_index;
    node->state = state;
}

/* An alarm stays on the agenda when something else wakes the node first. */
static void on_alarm(void *owner, hc_event *event, hc_time now)
{
    hc_engine *self = owner;
    hc_node_slot *node = HC_OWNER(event, hc_node_slot, alarm);
    if (node->alarm_queued == now) {
        node->alarm_queued = 0;
    }
    if (node->state == HC_NODE_BLOCKED && node->account.block.value == now) {
        hc_nodes_wake(self, (int32_t)(node - self->nodes), now);
    }
}

static void set_alarm(hc_engine *self, int32_t address, hc_time time)
{
    hc_node_slot *node = &self->nodes[address];
    if (time > 0 && time == node->alarm_queued) {
        return;
    }
    node->alarm_queued = hc_later(node->alarm_queued, time);
    hc_event_init(&node->alarm, on_alarm, self, HC_GATE_LOOKAHEAD, HC_NOBODY, HC_NOBODY);
    hc_agenda_set_timer(&self->agenda, &node->alarm, time, hc_order(HC_PHASE_LOOK, address, 0));
}

void hc_nodes_block(hc_engine *self, const hc_record *request, const char *call)
{
    hc_node_slot *node = &self->nodes[request->node];
    hc_nodes_stop_running(self, request->node, HC_NODE_BLOCKED);
    node->clock = request->time;
    node->account.block = *request;
    if (request->payload_bytes == HC_CALL_NAME_BYTES) {
        memcpy(node->account.call, call, HC_CALL_NAME_BYTES);
        node->account.call[HC_CALL_NAME_BYTES - 1] = '\0';
    }
    /* What it waits for may have happened while it ran. If not, it will block again. */
    bool awaits_completion = request->ticket != HC_NO_TICKET || request->flags & HC_INTERRUPTIBLE;
    if ((awaits_completion && node->completion_since_resume) ||
        (request->flags & HC_UNTIL_MAIL && node->mail_since_resume)) {
        hc_nodes_wake(self, request->node, request->time);
    } else if (request->value < HC_NEVER) {
        set_alarm(self, request->node, request->value);
    }
}

void hc_nodes_complete(hc_engine *self, const hc_request *request, hc_record *answer,
                       const void *payload)
{
    int32_t address = request->record.node;
    hc_node_slot *node = &self->nodes[address];
    if (request->life != node->life || node->state == HC_NODE_EXITING ||
        request->record.ticket == HC_NO_TICKET) {
        return;
    }
    node->traps_begun -= request->record.flags & HC_INTERRUPTS;
    answer->kind = HC_COMPLETE;
    answer->node = address;
    answer->ticket = request->record.ticket;
    self->client.reply(self->client.context, answer, payload);
    node->completion_since_resume = true;
    const hc_record *block = &node->account.block;
    if (node->state == HC_NODE_BLOCKED &&
        (block->ticket == answer->ticket ||
         (request->record.flags & HC_INTERRUPTS && block->flags & HC_INTERRUPTIBLE))) {
        hc_nodes_wake(self, address, answer->time);
    }
}

void hc_nodes_note_mail(hc_engine *self, int32_t address, hc_time now)
{
    hc_node_slot *node = &self->nodes[address];
    node->mail_count = (int32_t)(((uint32_t)node->mail_count + 1) & INT32_MAX);
    node->mail_since_resume = true;
    if (node->state == HC_NODE_BLOCKED && node->account.block.flags & HC_UNTIL_MAIL) {
        hc_nodes_wake(self, address, now);
    }
}

void hc_nodes_find_earliest(hc_engine *self)
{
    self->earliest_running = HC_NEVER;
    for (int32_t i = 0; i < self->running_count; i++) {
        self->earliest_running =
            hc_earlier(self->earliest_running, self->nodes[self->running[i]].clock);
    }
}

static hc_time shortened(hc_engine *self, hc_time horizon, hc_time clock)
{
    if (!self->options.horizon_seed || horizon <= clock + 1) {
        return horizon;
    }
    self->options.horizon_seed = hc_random_mix(self->options.horizon_seed, 0) | 1;
    hc_time most = hc_earlier(horizon - clock - 1, HC_MILLISECOND);
    return clock + 1 + (hc_time)(hc_random_share(self->options.horizon_seed, 0) * (double)most);
}

/* News can come of an event on the agenda, or of what another running node goes on to do. */
void hc_nodes_resume_woken(hc_engine *self)
{
    const hc_event *next = hc_agenda_first(&self->agenda);
    hc_time horizon = next ? next->time : HC_NEVER;
    if (self->running_count > 1) {
        horizon = hc_earlier(horizon, self->earliest_running + self->lookahead + 1);
    }
    for (int32_t i = 0; i < self->woken_count; i++) {
        hc_node_slot *node = &self->nodes[self->woken[i]];
        node->completion_since_resume = false;
        node->mail_since_resume = false;
        hc_record resume = {.kind = HC_RESUME,
                            .node = self->woken[i],
                            .time = node->clock,
                            .value = shortened(self, horizon, node->clock),
                            .overhead =
                                shortened(self, hc_traps_horizon(self, node, horizon), node->clock),
                            .type = self->topology.shape.columns,
                            .length = node->mail_count,
                            .peer = self->options.nodes};
        self->client.reply(self->client.context, &resume, NULL);
    }
    self->woken_count = 0;
}
