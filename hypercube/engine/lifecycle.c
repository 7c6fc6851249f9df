#include <string.h>

#include "hypercube/engine/state.h"

/* The key of waiting HC_JOIN requests in `unfinished`. */
enum {
    JOINS = HC_HOST + 1
};

void hc_lifecycle_start(hc_engine *self, int32_t address, hc_request *command, hc_time now)
{
    hc_node_slot *node = &self->nodes[address];
    command->users++;
    if (node->command) {
        hc_request_release(self, node->command);
    }
    node->command = command;
    node->started = node->clock = now;
    node->unjoined = true;
    node->end_known = node->down = false;
    node->earlier_overhead = hc_earlier(node->account.overhead, HC_TIME_LIMIT);
    node->account.started = true;
    node->account.ending = HC_UNFINISHED;
    self->alive++;

    double speed = hc_machine_speed(&self->options.machine, address) *
                   hc_disturbance_speed(&self->options.disturbance, address);
    hc_record reply = {.kind = HC_START,
                       .node = address,
                       .time = now,
                       .flags = command->record.flags,
                       .ticket = command->record.ticket,
                       .type = command->record.type,
                       .length = self->options.nodes,
                       .payload_bytes = command->record.payload_bytes};
    memcpy(&reply.value, &speed, sizeof speed);
    self->client.reply(self->client.context, &reply, command->payload);
    hc_nodes_wake(self, address, now);
}

static bool may_load(hc_engine *self, const hc_request *request, hc_error *error)
{
    hc_range targets = hc_addresses_of(self, request->record.peer);
    for (int32_t address = targets.first; address <= targets.last; address++) {
        if (self->nodes[address].state != HC_NODE_EMPTY) {
            return hc_error_set(error, "node %d already runs a program; call killcube first",
                                address);
        }
    }
    return self->client.can_load(self->client.context, request->payload, request->record.flags,
                                 error);
}

void hc_act_load(hc_engine *self, hc_request *request, hc_time now)
{
    hc_record answer = {.time = now};
    hc_error error;
    if (may_load(self, request, &error)) {
        hc_range targets = hc_addresses_of(self, request->record.peer);
        for (int32_t address = targets.first; address <= targets.last; address++) {
            hc_lifecycle_start(self, address, request, now);
        }
    } else {
        answer.length = (int32_t)strlen(error.text);
        answer.payload_bytes = (uint32_t)answer.length;
    }
    hc_nodes_complete(self, request, &answer, error.text);
}

void hc_lifecycle_resize(hc_engine *self, int32_t nodes, int32_t columns)
{
    hc_topology_kind kind = (hc_topology_kind)self->options.machine.topology;
    hc_shape shape = hc_shape_wished(
        kind, nodes, columns, nodes == self->first_nodes ? self->options.shape : (hc_shape){0});
    self->options.nodes = nodes;
    self->topology = hc_topology_of(kind, shape, nodes);
    self->network = hc_transit_network(self->transit, self->topology);
}

void hc_act_cube(hc_engine *self, hc_request *request, hc_time now)
{
    int32_t nodes = request->record.length;
    bool possible = self->alive == 1 && nodes >= 1 && nodes <= HC_MAX_NODES;
    if (possible) {
        hc_lifecycle_resize(self, nodes, request->record.type);
    }
    hc_nodes_complete(self, request, &(hc_record){.time = now, .value = possible ? 0 : -1}, NULL);
}

/* False if it has to go on waiting. */
static bool try_join(hc_engine *self, const hc_request *join, hc_time now)
{
    bool first_only = join->record.flags & HC_FIRST_ONLY;
    hc_range targets = hc_addresses_of(self, join->record.peer);
    bool some_alive = false;
    hc_node_slot *first = NULL;
    for (int32_t address = targets.first; address <= targets.last; address++) {
        hc_node_slot *node = &self->nodes[address];
        if (!node->unjoined || address == join->record.node) {
            continue;
        }
        some_alive |= !node->end_known;
        if (node->end_known && (!first || node->account.end < first->account.end)) {
            first = node;
        }
    }
    hc_record answer = {.time = now, .peer = HC_ANY};
    if (first_only && first) {
        first->unjoined = false;
        answer.peer = (int32_t)(first - self->nodes);
        answer.peer_pid = first->command->record.peer_pid;
        answer.type = (int32_t)first->account.ending;
        answer.value = first->account.code;
    } else if (some_alive) {
        return false;
    }
    hc_nodes_complete(self, join, &answer, NULL);
    return true;
}

void hc_act_join(hc_engine *self, hc_request *request, hc_time now)
{
    if (!try_join(self, request, now)) {
        request->users++;
        hc_queues_append(&self->unfinished, JOINS, &request->by_node);
    }
}

static void retry_joins(hc_engine *self, hc_time now)
{
    hc_link *link = hc_queues_first(&self->unfinished, JOINS);
    while (link) {
        hc_request *join = HC_OWNER(link, hc_request, by_node);
        link = hc_link_next(link);
        if (join->life != self->nodes[join->record.node].life || try_join(self, join, now)) {
            hc_queues_remove(&self->unfinished, &join->by_node);
            hc_request_release(self, join);
        }
    }
}

static void on_end_known(void *owner, hc_event *event, hc_time now)
{
    hc_engine *self = owner;
    hc_request *notice = HC_OWNER(event, hc_request, event);
    hc_node_slot *node = &self->nodes[notice->record.node];
    node->end_known = node->state == HC_NODE_EMPTY;
    retry_joins(self, now);
    hc_request_release(self, notice);
}

void hc_lifecycle_close_account(hc_engine *self, int32_t address, hc_time now)
{
    hc_node_slot *node = &self->nodes[address];
    hc_account *account = &node->account;
    const hc_record *block = &account->block;
    bool only_paused = block->value <= block->time;
    if (node->state == HC_NODE_BLOCKED && block->time <= now && !only_paused) {
        account->waiting += now - block->time;
        hc_observe_span(self, block, account->call, now);
        account->overhead = node->earlier_overhead + block->overhead;
    }
    account->end = now;
    account->alive += now - node->started;
    self->end = hc_later(self->end, now);
}

/* `notice` is the node's HC_EXIT. News of it takes as long to spread as a message to start. */
static void end(hc_engine *self, hc_request *notice, hc_time now)
{
    int32_t address = notice->record.node;
    hc_node_slot *node = &self->nodes[address];
    hc_lifecycle_close_account(self, address, now);
    node->account.ending = (hc_ending)notice->record.type;
    node->account.code = (int32_t)notice->record.value;
    node->state = HC_NODE_EMPTY;
    node->life++;
    self->alive--;
    hc_delivery_withdraw_receives(self, address);
    self->client.hear(self->client.context, &notice->record, notice->payload);
    hc_request_defer(self, notice, on_end_known, now + self->startup[false].send);
}

/* Only behind HC_GATE_QUIET, so the node is not running. */
static void kill_node(hc_engine *self, int32_t address, int32_t killer, hc_time now)
{
    if (self->nodes[address].state == HC_NODE_EMPTY) {
        return;
    }
    self->client.reply(self->client.context,
                       &(hc_record){.kind = HC_STOP, .node = address, .time = now}, NULL);
    hc_record killed = {
        .kind = HC_EXIT, .node = address, .time = now, .type = HC_KILLED, .peer = killer};
    hc_request *notice = hc_request_create(self, &killed, NULL);
    end(self, notice, now);
    hc_request_release(self, notice);
}

void hc_act_exit(hc_engine *self, hc_request *request, hc_time now)
{
    end(self, request, now);
    for (int32_t address = 0; request->record.type == HC_ABORTED && address <= HC_HOST; address++) {
        kill_node(self, address, request->record.node, now);
    }
}

void hc_act_kill(hc_engine *self, hc_request *request, hc_time now)
{
    hc_range targets = hc_addresses_of(self, request->record.peer);
    for (int32_t address = targets.first; address <= targets.last; address++) {
        kill_node(self, address, request->record.node, now);
    }
    for (int32_t address = targets.first;
         address <= targets.last && request->record.flags & HC_AND_MESSAGES; address++) {
        self->nodes[address].cleared_at = now;
        hc_delivery_discard_pending(self, address, now);
    }
    hc_nodes_complete(self, request, &(hc_record){.time = now}, NULL);
}

/* The memory that a fork began with is gone. */
static void restart(hc_engine *self, int32_t address, hc_time now)
{
    hc_request *command = self->nodes[address].command;
    if (command->record.flags & HC_FORK) {
        self->client.hear(self->client.context,
                          &(hc_record){.kind = HC_WARN, .node = address, .time = now},
                          "stayed down, since what nx_nfork has started cannot start again");
    } else {
        hc_lifecycle_start(self, address, command, now);
    }
}

/* `notice` is the message that announces the event. */
static void play(hc_engine *self, hc_request *notice, hc_time now)
{
    int32_t words[2];
    memcpy(words, notice->payload, sizeof words);
    int32_t address = words[1];
    hc_node_slot *node = &self->nodes[address];
    if (words[0] == HC_NODE_CRASHED && node->state != HC_NODE_EMPTY) {
        kill_node(self, address, HC_ANY, now);
        node->down = true;
        hc_delivery_discard_pending(self, address, now);
    } else if (words[0] == HC_NODE_AVAILABLE && node->down) {
        restart(self, address, now);
    }
    if (!self->nodes[0].down) {
        hc_delivery_inject(self, notice, 0, now);
    }
    if (address != 0 && node->state != HC_NODE_EMPTY) {
        hc_delivery_inject(self, notice, address, now);
    }
}

static void on_node_event(void *owner, hc_event *event, hc_time now)
{
    hc_engine *self = owner;
    hc_request *notice = HC_OWNER(event, hc_request, event);
    if (self->alive) {
        play(self, notice, now);
    }
    hc_request_release(self, notice);
}

void hc_lifecycle_schedule_events(hc_engine *self)
{
    const hc_faults *faults = &self->options.disturbance.faults;
    for (size_t i = 0; i < faults->event_count; i++) {
        const hc_node_event *event = &faults->events[i];
        int32_t words[2] = {(int32_t)event->kind, event->node};
        hc_record send = {.kind = HC_SEND,
                          .node = HC_HOST,
                          .time = event->time,
                          .ticket = (int32_t)i,
                          .type = HC_EVENT_TYPE,
                          .payload_bytes = sizeof words};
        hc_request *notice = hc_request_create(self, &send, words);
        hc_request_defer(self, notice, on_node_event, event->time);
        notice->event.gate = HC_GATE_QUIET;
        hc_request_release(self, notice);
    }
}
