#include "hypercube/engine/engine.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/engine/state.h"
#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

static void act_hear(hc_engine *self, hc_request *request, hc_time now)
{
    (void)now;
    self->client.hear(self->client.context, &request->record, request->payload);
}

static const struct {
    hc_action *act;
    hc_gate gate;
    bool names_peer;
} kinds[HC_KIND_COUNT] = {
    [HC_SEND] = {hc_act_send, HC_GATE_LOOKAHEAD, true},
    [HC_POST] = {hc_act_post, HC_GATE_LOOKAHEAD, true},
    [HC_PROBE] = {hc_act_probe, HC_GATE_LOOKAHEAD, true},
    [HC_CANCEL] = {hc_act_cancel, HC_GATE_LOOKAHEAD, false},
    [HC_FLUSH] = {hc_act_flush, HC_GATE_IN_ORDER, true},
    [HC_OUTPUT] = {act_hear, HC_GATE_IN_ORDER, false},
    [HC_INPUT] = {hc_act_input, HC_GATE_IN_ORDER, false},
    [HC_SEEK] = {hc_act_seek, HC_GATE_IN_ORDER, false},
    [HC_POLLING] = {hc_act_polling, HC_GATE_QUIET, false},
    [HC_TURN] = {hc_act_turn, HC_GATE_QUIET, false},
    [HC_DISK] = {hc_act_disk, HC_GATE_IN_ORDER, false},
    [HC_COUNT] = {hc_act_count, HC_GATE_IN_ORDER, false},
    [HC_WARN] = {act_hear, HC_GATE_IN_ORDER, false},
    [HC_CUBE] = {hc_act_cube, HC_GATE_QUIET, false},
    [HC_LOAD] = {hc_act_load, HC_GATE_QUIET, true},
    [HC_KILL] = {hc_act_kill, HC_GATE_QUIET, true},
    [HC_JOIN] = {hc_act_join, HC_GATE_IN_ORDER, true},
    [HC_EXIT] = {hc_act_exit, HC_GATE_IN_ORDER, false},
};

hc_engine *hc_engine_create(const hc_engine_options *options, hc_engine_client client)
{
    hc_engine *self = hc_allocate(1, sizeof *self);
    self->options = *options;
    if (!options->pending_limit_bytes) {
        self->options.pending_limit_bytes = INT64_MAX;
    }
    self->client = client;
    if (options->observer) {
        self->observer = *options->observer;
    }
    const hc_machine *machine = &self->options.machine;
    self->startup[false] = hc_machine_startup(machine, false);
    self->startup[true] = hc_machine_startup(machine, true);
    self->transit = hc_transit_create(machine, &self->agenda, hc_delivery_client(self));
    self->first_nodes = options->nodes;
    hc_lifecycle_resize(self, options->nodes, 0);
    self->lookahead = hc_transit_lookahead(self->transit);
    self->quickest_message = hc_quickest_message(machine);
    self->disturbed = options->disturbance.jitter || options->disturbance.faults.message_count;
    self->mailbox = hc_mailbox_create();
    hc_queues_init(&self->pairs);
    hc_queues_init(&self->ungranted);
    hc_queues_init(&self->unfinished);
    hc_lifecycle_schedule_events(self);
    return self;
}

void hc_engine_destroy(hc_engine *self)
{
    if (!self) {
        return;
    }
    for (size_t i = 0; i < self->counter_count; i++) {
        free(self->counters[i].name);
    }
    free(self->counters);
    hc_queues_free(&self->pairs);
    hc_queues_free(&self->ungranted);
    hc_queues_free(&self->unfinished);
    hc_mailbox_destroy(self->mailbox);
    hc_transit_destroy(self->transit);
    hc_agenda_free(&self->agenda);
    hc_blocks_clear(&self->blocks);
    free(self);
}

/* A zero byte follows the payload, so that a text is a string. */
static size_t request_bytes(const hc_record *record)
{
    return sizeof(hc_request) + record->payload_bytes + 1;
}

hc_request *hc_request_create(hc_engine *self, const hc_record *record, const void *payload)
{
    hc_request *request = hc_blocks_take(&self->blocks, request_bytes(record));
    request->record = *record;
    request->life = self->nodes[record->node].life;
    request->users = 1;
    request->copies = 0;
    if (payload && record->payload_bytes) {
        memcpy(request->payload, payload, record->payload_bytes);
    }
    request->payload[record->payload_bytes] = '\0';
    return request;
}

void hc_request_release(hc_engine *self, hc_request *request)
{
    if (--request->users == 0) {
        hc_blocks_give(&self->blocks, request, request_bytes(&request->record));
    }
}

/* A node has one such event at a time for each ticket. */
void hc_request_defer(hc_engine *self, hc_request *request, hc_happening *happen, hc_time time)
{
    const hc_record *record = &request->record;
    request->users++;
    hc_event_init(&request->event, happen, self, HC_GATE_IN_ORDER, HC_NOBODY, HC_NOBODY);
    uint64_t serial = (uint64_t)1 << 47 | (uint32_t)record->ticket;
    hc_agenda_add_local(&self->agenda, &request->event, time,
                        hc_order(HC_PHASE_MACHINE, record->node, serial));
}

void hc_engine_start(hc_engine *self, int32_t address, const char *command, size_t bytes)
{
    hc_request *request =
        hc_request_create(self, &(hc_record){.payload_bytes = (uint32_t)bytes}, command);
    hc_range targets = hc_addresses_of(self, address);
    for (address = targets.first; address <= targets.last; address++) {
        hc_lifecycle_start(self, address, request, 0);
    }
    hc_request_release(self, request);
}

static void on_request(void *owner, hc_event *event, hc_time now)
{
    hc_engine *self = owner;
    hc_request *request = HC_OWNER(event, hc_request, event);
    hc_node_slot *node = &self->nodes[request->record.node];
    if (request->record.kind == HC_SEND) {
        --*hc_inbound(self, &request->record, request->record.peer);
    }
    /* A node that ran on past its killing did none of what it asked for since. */
    if (request->life == node->life) {
        if (!hc_only_looks(&request->record)) {
            node->account.overhead = node->earlier_overhead + request->record.overhead;
        }
        kinds[request->record.kind].act(self, request, now);
    }
    hc_request_release(self, request);
}

static bool makes_sense(const hc_engine *self, const hc_record *request)
{
    if (request->kind > HC_EXIT || request->node < 0 || request->node > HC_HOST ||
        request->length < 0 || request->payload_bytes > HC_MAX_MESSAGE_BYTES ||
        request->overhead < 0 || request->overhead > HC_NEVER) {
        return false;
    }
    const hc_node_slot *node = &self->nodes[request->node];
    if (node->state != HC_NODE_RUNNING || request->time < node->clock || request->time > HC_NEVER) {
        return false;
    }
    if (request->kind == HC_EXIT) {
        return request->type >= HC_EXITED && request->type < HC_UNFINISHED;
    }
    /* A send that ignores the lookahead may lie in the other nodes' past. */
    if (request->kind == HC_SEND && (request->type < 0 || request->time < self->agenda.latest ||
                                     request->length > HC_MAX_MESSAGE_BYTES)) {
        return false;
    }
    return !kinds[request->kind].names_peer ||
           (request->peer >= HC_ANY && request->peer <= HC_HOST);
}

bool hc_engine_submit(hc_engine *self, const hc_record *request, const void *payload)
{
    if (!makes_sense(self, request)) {
        return false;
    }
    if (request->kind == HC_BLOCK) {
        hc_nodes_block(self, request, payload);
        return true;
    }
    if (request->kind == HC_SPAN) {
        hc_observe_span(self, request, payload, request->time);
        return true;
    }
    hc_request *kept = hc_request_create(self, request, payload);
    hc_event_init(&kept->event, on_request, self, kinds[request->kind].gate, HC_NOBODY, HC_NOBODY);
    if (request->kind == HC_EXIT) {
        hc_nodes_stop_running(self, request->node, HC_NODE_EXITING);
        kept->event.gate = request->type == HC_ABORTED ? HC_GATE_QUIET : HC_GATE_IN_ORDER;
    }
    if (request->kind == HC_SEND) {
        ++*hc_inbound(self, request, request->peer);
    }
    if (request->flags & HC_INTERRUPTS) {
        hc_traps_arm(self, request);
    }
    hc_phase phase = hc_only_looks(request) ? HC_PHASE_LOOK : HC_PHASE_REQUEST;
    hc_agenda_add_local(&self->agenda, &kept->event, request->time,
                        hc_order(phase, request->node, self->nodes[request->node].requests++));
    return true;
}

/* A running node may yet post a receive, or anything else, that comes before `time`. */
static bool is_behind(const hc_engine *self, int32_t address, hc_time time)
{
    return address != HC_NOBODY && self->nodes[address].state == HC_NODE_RUNNING &&
           self->nodes[address].clock < time;
}

static bool is_safe(const hc_engine *self, const hc_event *next)
{
    if (self->running_count == 0) {
        return true;
    }
    if (next->gate == HC_GATE_QUIET) {
        return false;
    }
    if (next->time <= self->earliest_running) {
        return true;
    }
    /* Lookahead lets receives of different nodes change places, which an observer would see. */
    return next->gate == HC_GATE_LOOKAHEAD && !self->observer.received &&
           next->time <= self->earliest_running + self->lookahead &&
           !is_behind(self, next->touches[0], next->time) &&
           !is_behind(self, next->touches[1], next->time);
}

HC_APART static hc_outcome stop(hc_engine *self, hc_outcome outcome, hc_time time)
{
    self->end = hc_later(self->end, time);
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (self->nodes[address].state != HC_NODE_EMPTY) {
            hc_lifecycle_close_account(self, address, self->end);
        }
    }
    return outcome;
}

/* A deadlock dates from the last thing that any node did. */
static hc_time last_activity(const hc_engine *self)
{
    hc_time last = 0;
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (self->nodes[address].state == HC_NODE_BLOCKED) {
            last = hc_later(last, self->nodes[address].clock);
        }
    }
    return last;
}

static bool is_full(const hc_engine *self)
{
    return self->held_bytes > self->options.pending_limit_bytes;
}

/* Once the limit on pending messages is passed, time stands still. Nodes that are behind may
 * yet receive some. */
static bool is_within_limits(const hc_engine *self, hc_time time)
{
    return time <= (self->alive ? self->options.time_limit : HC_TIME_LIMIT) &&
           (!is_full(self) || time < self->agenda.latest);
}

HC_FLAT hc_outcome hc_engine_advance(hc_engine *self)
{
    hc_time limit = self->options.time_limit;
    const hc_event *next = NULL;
    hc_nodes_find_earliest(self);
    while ((next = hc_agenda_first(&self->agenda)) && is_within_limits(self, next->time) &&
           is_safe(self, next)) {
        hc_agenda_step(&self->agenda);
    }
    if (self->running_count) {
        hc_nodes_resume_woken(self);
        return HC_GOING;
    }
    if (is_full(self)) {
        return stop(self, HC_OUT_OF_BUFFERS, self->agenda.latest);
    }
    if (!self->alive) {
        return HC_FINISHED;
    }
    hc_time last = next ? HC_NEVER : last_activity(self);
    return last > limit ? stop(self, HC_OUT_OF_TIME, limit) : stop(self, HC_DEADLOCKED, last);
}

void hc_engine_interrupt(hc_engine *self)
{
    stop(self, HC_GOING, self->agenda.latest);
}

int32_t hc_engine_nodes(const hc_engine *self)
{
    return self->options.nodes;
}

hc_topology hc_engine_topology(const hc_engine *self)
{
    return self->topology;
}

hc_time hc_engine_end(const hc_engine *self)
{
    return self->end;
}

const hc_account *hc_engine_account(const hc_engine *self, int32_t address)
{
    return &self->nodes[address].account;
}

hc_message **hc_engine_pending(const hc_engine *self, int32_t address, size_t *count)
{
    return hc_mailbox_list(self->mailbox, address, count);
}
