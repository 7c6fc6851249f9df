#include "apps/nxlab/gossip/recorder.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "hypercube/trace/format.h"

enum {
    MAX_KEPT = 12000000, /* spans, messages and waits: about half a gigabyte */
    /* The critical path needs to know no other call. */
    CSEND = HC_FIRST_NAMED_CALL
};

typedef struct {
    const hc_message *message;
    hc_timeline_wait *all;
    size_t count;
} wait_list;

/* The case under way at `time`, or null. Sets `start`. */
static lab_gossip_turn *turn_at(lab_gossip_recorder *self, hc_time time, hc_time *start)
{
    int64_t number = self->alone ? time >= self->period : time / self->period;
    *start = number * self->period;
    bool inside = self->alone || time - *start < self->period / 2;
    return number > 0 && number <= LAB_GOSSIP_MAX_TURNS && inside ? &self->turns[number - 1] : NULL;
}

/* Where to keep one more thing, or null. */
static hc_timeline *timeline_of(lab_gossip_recorder *self, lab_gossip_turn *turn)
{
    if (turn && ++self->kept > MAX_KEPT) {
        hc_timeline_destroy(turn->timeline);
        turn->timeline = NULL;
    } else if (turn && !turn->timeline) {
        const hc_machine *machine = &self->engine->machine;
        hc_timeline *made = turn->timeline = hc_timeline_create();
        made->nodes = self->engine->nodes;
        made->topology =
            hc_topology_of((hc_topology_kind)machine->topology, self->engine->shape, made->nodes);
        made->switching = (hc_switching_kind)machine->switching;
        made->shares_links = made->switching == HC_WORMHOLE && machine->link_beta;
        made->short_limit = machine->short_limit_bytes;
        made->calls = hc_grow(made->calls, made->call_count, sizeof *made->calls);
        made->calls[made->call_count++] = hc_format("csend");
    }
    return turn ? turn->timeline : NULL;
}

/* A sleep is left out, so it counts as computing: that is how the trial does a fixed time's work.
 */
static void on_spent(void *context, const hc_record *span, const char *call, hc_time end)
{
    static const hc_activity ACTIVITIES[] = {[HC_SPAN_SEND] = HC_IS_SENDING,
                                             [HC_SPAN_RECEIVE] = HC_IS_RECEIVING,
                                             [HC_SPAN_POLL] = HC_IS_POLLING,
                                             [HC_SPAN_SYSTEM] = HC_IS_IN_SYSTEM,
                                             [HC_SPAN_WAIT] = HC_IS_WAITING};
    lab_gossip_recorder *self = context;
    bool waits = span->kind == HC_BLOCK;
    int32_t kind = waits ? HC_SPAN_WAIT : span->type;
    if (kind < 0 || kind > HC_SPAN_WAIT || (waits && strcmp(call, "sleep") == 0)) {
        return;
    }
    hc_time begin = waits ? span->time : span->value;
    hc_time start;
    hc_timeline *timeline = timeline_of(self, turn_at(self, begin, &start));
    if (!timeline) {
        return;
    }
    hc_timeline_lane *lane = &timeline->lanes[span->node];
    hc_timeline_span added = {hc_nanoseconds(begin - start), hc_nanoseconds(end - start),
                              strncmp(call, "csend", strlen("csend")) ? HC_NO_CALL : CSEND,
                              ACTIVITIES[kind]};
    hc_timeline_span *last = lane->count ? &lane->spans[lane->count - 1] : NULL;
    if (kind == HC_SPAN_POLL && last && last->activity == HC_IS_POLLING &&
        added.begin - last->end <= hc_nanoseconds(hc_poll_gap(&self->engine->machine))) {
        last->end = added.end;
        self->kept--;
    } else {
        lane->spans = hc_grow(lane->spans, lane->count, sizeof added);
        lane->spans[lane->count++] = added;
    }
}

static void on_sent(void *context, const hc_message *message, hc_time now)
{
    (void)message;
    lab_gossip_turn *turn = turn_at(context, now, &(hc_time){0});
    if (turn) {
        turn->messages++;
    }
}

static int compare_lists(const void *one, const void *other)
{
    uintptr_t first = (uintptr_t)((const wait_list *)one)->message;
    uintptr_t second = (uintptr_t)((const wait_list *)other)->message;
    return (first > second) - (first < second);
}

static wait_list *waits_of(const lab_gossip_recorder *self, const hc_message *message)
{
    wait_list **found = tfind(&(wait_list){.message = message}, &self->waits, compare_lists);
    return found ? *found : NULL;
}

static void on_waited(void *context, const hc_message *message, hc_time now)
{
    lab_gossip_recorder *self = context;
    const hc_circuit *circuit = &message->transfer.circuit;
    hc_time start;
    lab_gossip_turn *turn = turn_at(self, message->send->record.time, &start);
    if (turn && circuit->claiming.channel != HC_PORT_OUT) {
        turn->contended += now - circuit->waiting_since;
    }
    hc_timeline_wait wait = {hc_nanoseconds(circuit->waiting_since - start),
                             hc_nanoseconds(now - start), hc_channel_number(circuit->claiming)};
    if (wait.end > wait.begin && timeline_of(self, turn)) {
        wait_list *list = waits_of(self, message);
        if (!list) {
            list = hc_allocate(1, sizeof *list);
            list->message = message;
            tsearch(list, &self->waits, compare_lists);
        }
        list->all = hc_grow(list->all, list->count, sizeof wait);
        list->all[list->count++] = wait;
    }
}

static hc_timeline_message record_of(const hc_message *message, hc_time start, hc_time now)
{
    const hc_transfer *transfer = &message->transfer;
    hc_time established = transfer->circuit.established;
    hc_time released = established + transfer->circuit.hold;
    bool is_stored = transfer->set_out < established;
    return (hc_timeline_message){
        .sent = hc_nanoseconds(message->send->record.time - start),
        .granted = message->held_until ? hc_nanoseconds(message->held_until - start) : 0,
        .set_out = hc_nanoseconds((is_stored ? transfer->set_out : established) - start),
        .left = hc_nanoseconds((is_stored ? transfer->left : released) - start),
        .established = hc_nanoseconds(established - start),
        .released = hc_nanoseconds(released - start),
        .arrived = hc_nanoseconds(now - start),
        .from = message->send->record.node,
        .relay = transfer->from,
        .to = transfer->to,
        .bytes = transfer->bytes,
        .delivered = true};
}

static void on_arrived(void *context, const hc_message *message, hc_time now)
{
    lab_gossip_recorder *self = context;
    hc_time start;
    hc_timeline *timeline = timeline_of(self, turn_at(self, message->send->record.time, &start));
    wait_list *list = waits_of(self, message);
    if (timeline) {
        hc_timeline_message added = record_of(message, start, now);
        added.first_wait = (uint32_t)timeline->wait_count;
        for (; list && added.wait_count < list->count; added.wait_count++) {
            timeline->waits = hc_grow(timeline->waits, timeline->wait_count, sizeof *list->all);
            timeline->waits[timeline->wait_count++] = list->all[added.wait_count];
        }
        timeline->messages = hc_grow(timeline->messages, timeline->message_count, sizeof added);
        timeline->messages[timeline->message_count++] = added;
    }
    if (list) {
        tdelete(list, &self->waits, compare_lists);
        free(list->all);
        free(list);
    }
}

hc_observer lab_gossip_recorder_start(lab_gossip_recorder *self, const hc_engine_options *engine)
{
    self->engine = engine;
    return (hc_observer){.context = self,
                         .sent = on_sent,
                         .waited = on_waited,
                         .arrived = on_arrived,
                         .spent = on_spent};
}
