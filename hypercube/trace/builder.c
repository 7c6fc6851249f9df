#include "hypercube/trace/builder.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>

#include "hypercube/model/faults.h"
#include "hypercube/support/memory.h"

static const char WAIT_PREFIX[] = "wait in ";

typedef struct {
    char *text;
    uint32_t index;
} known_call;

/* What became of the message with this id. */
typedef struct {
    int64_t id;
    int64_t time;
    hc_message_fate fate;
} sequel;

struct hc_builder {
    hc_timeline *trace;
    hc_scanner *json;
    int32_t shapes;
    int64_t reshaped;     /* when the first message of the last shape was sent */
    size_t earlier_count; /* the messages that had arrived by then */
    int64_t arrow;        /* the id of the latest that ended */
    int64_t *ids;         /* of the timeline's messages */
    sequel *sequels;
    size_t sequel_count;
    hc_timeline_message *drops; /* of version 1, which have no ids, and whose data is yet to come */
    size_t drop_count;
    void *calls; /* a tsearch tree */
    struct {
        int64_t reached;
        uint32_t handler;    /* that is running, or HC_NO_CALL */
        int64_t empty_since; /* when its last program ended; HC_NEVER if that did not */
    } nodes[HC_HOST + 1];
};

char *hc_printable(const char *text, const char *kept)
{
    char *result = hc_format("%s", text);
    for (char *each = result; *each; each++) {
        *each = (char)(iscntrl((unsigned char)*each) && !strchr(kept, *each) ? '?' : *each);
    }
    return result;
}

static int compare_calls(const void *one, const void *other)
{
    return strcmp(((const known_call *)one)->text, ((const known_call *)other)->text);
}

static void free_call(void *call)
{
    free(((known_call *)call)->text);
    free(call);
}

static uint32_t call_of(hc_builder *self, const char *name)
{
    known_call **found = tfind(&(known_call){.text = (char *)name}, &self->calls, compare_calls);
    if (found) {
        return (*found)->index;
    }
    hc_timeline *trace = self->trace;
    known_call *added = hc_allocate(1, sizeof *added);
    *added = (known_call){hc_format("%s", name), (uint32_t)trace->call_count};
    tsearch(added, &self->calls, compare_calls);
    trace->calls = hc_grow(trace->calls, trace->call_count, sizeof *trace->calls);
    trace->calls[trace->call_count++] = hc_printable(name, "");
    return added->index;
}

static void add_span(hc_builder *self, int32_t address, hc_timeline_span span)
{
    hc_timeline_lane *lane = &self->trace->lanes[address];
    lane->spans = hc_grow(lane->spans, lane->count, sizeof span);
    lane->spans[lane->count++] = span;
    self->nodes[address].reached = span.end;
}

/* Moves a node on to `time`, and says what it did meanwhile unless that was computing. */
static void reach(hc_builder *self, int32_t address, int64_t time, hc_activity activity)
{
    int64_t reached = self->nodes[address].reached;
    uint32_t handler = self->nodes[address].handler;
    if (time < reached) {
        hc_scanner_fail(self->json, "a node's events are out of order");
    } else if (time > reached && (handler != HC_NO_CALL || activity == HC_IS_IDLE)) {
        add_span(self, address,
                 (hc_timeline_span){reached, time, handler, handler ? HC_IS_HANDLING : HC_IS_IDLE});
    }
    self->nodes[address].reached = time;
}

static void take_span(hc_builder *self, const hc_trace_event *event)
{
    static const char *const CATEGORIES[] = {[HC_IS_SENDING] = "send",
                                             [HC_IS_RECEIVING] = "receive",
                                             [HC_IS_IN_SYSTEM] = "system",
                                             [HC_IS_POLLING] = "poll",
                                             [HC_IS_WAITING] = "wait"};
    hc_activity activity = HC_IS_SENDING;
    while (activity <= HC_IS_WAITING && !hc_is(event->category, CATEGORIES[activity])) {
        activity++;
    }
    if (activity > HC_IS_WAITING) {
        hc_scanner_fail(self->json, HC_NOT_A_TRACE);
        return;
    }
    bool has_prefix = strncmp(event->name, WAIT_PREFIX, strlen(WAIT_PREFIX)) == 0;
    uint32_t call = call_of(self, event->name + (has_prefix ? strlen(WAIT_PREFIX) : 0));
    reach(self, event->address, event->time, HC_IS_COMPUTING);
    add_span(self, event->address,
             (hc_timeline_span){event->time, event->time + event->duration, call, activity});
}

static void add_mark(hc_builder *self, int64_t time, int32_t address, hc_mark_kind kind,
                     const char *text)
{
    hc_timeline *trace = self->trace;
    trace->marks = hc_grow(trace->marks, trace->mark_count, sizeof *trace->marks);
    trace->marks[trace->mark_count++] =
        (hc_timeline_mark){time, address, kind, hc_printable(text, "")};
}

static void take_ending(hc_builder *self, const hc_trace_event *event, int64_t time)
{
    hc_mark_kind kind = event->ending == HC_UNFINISHED                ? HC_MARK_UNFINISHED
                        : event->ending == HC_KILLED                  ? HC_MARK_KILLED
                        : event->ending != HC_EXITED || event->status ? HC_MARK_FAILED
                                                                      : HC_MARK_EXITED;
    add_span(self, event->address, (hc_timeline_span){time, time, HC_PROGRAM_END, HC_IS_COMPUTING});
    add_mark(self, time, event->address, kind, *event->how ? event->how : "ended");
    self->nodes[event->address].empty_since = kind == HC_MARK_UNFINISHED ? HC_NEVER : time;
}

/* Of a program or a handler. Version 1 has B and E. */
static void take_boundary(hc_builder *self, const hc_trace_event *event)
{
    bool begins = event->phase != 'E' && event->duration < 0;
    bool of_program = hc_is(event->category, "program");
    int64_t time = event->time + hc_later(event->duration, 0);
    reach(self, event->address, time, begins && of_program ? HC_IS_IDLE : HC_IS_COMPUTING);
    self->nodes[event->address].handler =
        begins && !of_program ? call_of(self, event->name) : HC_NO_CALL;
    if (of_program && begins) {
        add_mark(self, time, event->address, HC_MARK_LOADED, event->name);
    } else if (of_program) {
        take_ending(self, event, time);
    }
}

/* A crash is marked as its program's ending. */
static void take_notice(hc_builder *self, const hc_trace_event *event)
{
    if (event->scripted != HC_NODE_CRASHED) {
        add_mark(self, event->time, event->node, HC_MARK_SCRIPTED,
                 event->scripted == HC_NODE_RECLAIMED ? "reclaimed, as the fault script says"
                                                      : "available, as the fault script says");
    }
}

static bool look_alike(const hc_timeline_message *one, const hc_timeline_message *other)
{
    return one->from == other->from && one->to == other->to && one->type == other->type &&
           one->bytes == other->bytes;
}

/* In version 1, a message is dropped just after it arrives, or when its request does. */
static void take_old_drop(hc_builder *self, const hc_trace_event *event)
{
    hc_timeline *trace = self->trace;
    hc_timeline_message drop = event->message;
    drop.to = event->address;
    hc_timeline_message *last =
        trace->message_count ? &trace->messages[trace->message_count - 1] : NULL;
    if (last && last->arrived == event->time && last->fate == HC_FATE_ARRIVED &&
        look_alike(last, &drop)) {
        last->fate = HC_FATE_DROPPED;
    } else if (self->drop_count < HC_MAX_NODES) {
        self->drops = hc_grow(self->drops, self->drop_count, sizeof drop);
        self->drops[self->drop_count++] = drop;
    }
}

static bool was_dropped(hc_builder *self, const hc_timeline_message *message)
{
    for (size_t i = 0; i < self->drop_count; i++) {
        if (look_alike(&self->drops[i], message)) {
            self->drops[i] = self->drops[--self->drop_count];
            return true;
        }
    }
    return false;
}

static void take_sequel(hc_builder *self, const hc_trace_event *event)
{
    hc_message_fate fate = hc_is(event->name, "received") ? HC_FATE_RECEIVED
                           : hc_is(event->name, "unreceived")
                               ? HC_FATE_UNRECEIVED
                               : (hc_message_fate)(HC_FATE_LOST + event->cause);
    self->sequels = hc_grow(self->sequels, self->sequel_count, sizeof *self->sequels);
    self->sequels[self->sequel_count++] = (sequel){event->id, event->time, fate};
}

static void take_message(hc_builder *self, const hc_trace_event *event, bool has_arrived)
{
    hc_timeline *trace = self->trace;
    hc_timeline_message message = event->message;
    message.to = event->address;
    message.delivered = has_arrived;
    message.fate = was_dropped(self, &message) ? HC_FATE_DROPPED
                   : has_arrived               ? HC_FATE_ARRIVED
                                               : HC_FATE_UNDELIVERED;
    message.arrived = message.settled = event->time;
    message.sent = event->time - event->flight;
    message.released = event->time - event->latency;
    message.established = message.released - event->circuit;
    message.set_out = message.left ? message.set_out : message.established;
    message.left = message.left ? message.left : message.released;
    message.wait_count = (uint32_t)trace->wait_count - message.first_wait;
    if (message.sent < 0 || message.set_out < message.sent || message.left < message.set_out ||
        message.established < message.set_out || message.released < message.left ||
        message.relay < 0 ||
        (trace->message_count &&
         message.arrived < trace->messages[trace->message_count - 1].arrived)) {
        hc_scanner_fail(self->json, "a message's times or route make no sense");
    }
    self->ids = hc_grow(self->ids, trace->message_count, sizeof *self->ids);
    self->ids[trace->message_count] = has_arrived ? self->arrow : event->id;
    trace->messages = hc_grow(trace->messages, trace->message_count, sizeof message);
    trace->messages[trace->message_count++] = message;
}

static void take_network(hc_builder *self, hc_traced_network given)
{
    hc_timeline *trace = self->trace;
    hc_error error = {"the machine has no rows and columns"};
    if (!hc_shape_check(given.kind, given.shape, 1, &error) ||
        (given.kind != HC_HYPERCUBE && !given.shape.rows)) {
        hc_scanner_fail(self->json, "%s", error.text);
        return;
    }
    trace->topology = hc_topology_of(given.kind, given.shape, 1);
    trace->switching = given.switching;
    self->shapes++;
    self->reshaped = HC_NEVER;
    self->earlier_count = trace->message_count;
}

static void take_instant(hc_builder *self, const hc_trace_event *event)
{
    bool has_arrived = hc_is(event->name, "arrived");
    if (has_arrived && event->message.type == HC_EVENT_TYPE && event->message.from == HC_HOST &&
        event->flight == 0) {
        add_mark(self, event->time, event->address, HC_MARK_SCRIPTED, "told of a scripted event");
    } else if (has_arrived || hc_is(event->name, "undelivered")) {
        take_message(self, event, has_arrived);
    } else if (hc_is(event->name, "notice")) {
        take_notice(self, event);
    } else if (event->id) {
        take_sequel(self, event);
    } else if (hc_is(event->name, "dropped")) {
        take_old_drop(self, event);
    }
}

/* An M may stand for an X or an i, so those go by their other members. */
void hc_builder_take(hc_builder *self, const hc_trace_event *event)
{
    if (event->phase == 's') {
        self->reshaped = hc_earlier(self->reshaped, event->time);
    } else if (event->phase == 'f') {
        self->arrow = event->id;
    } else if (hc_is(event->category, "program") || hc_is(event->category, "handler")) {
        take_boundary(self, event);
    } else if (event->duration >= 0) {
        if (!hc_is(event->category, "compute")) {
            take_span(self, event);
        }
    } else if (hc_is(event->name, "network")) {
        take_network(self, event->network);
    } else {
        take_instant(self, event);
    }
}

/* A host may have had a larger cube before its last, and may send to nodes that it never had. */
static void include(hc_timeline *trace, int32_t address)
{
    trace->has_host |= address == HC_HOST;
    trace->nodes = address < HC_HOST && address >= trace->nodes ? address + 1 : trace->nodes;
}

/* Its send ends as it is sent, and may take less than a nanosecond. */
static uint32_t call_that_sent(const hc_timeline *trace, const hc_timeline_message *message)
{
    const hc_timeline_lane *lane = &trace->lanes[message->from];
    size_t count = hc_timeline_spans_before(lane, message->sent + 1);
    for (size_t i = count; i > 0 && count - i < 4; i--) {
        if (lane->spans[i - 1].activity == HC_IS_SENDING &&
            lane->spans[i - 1].end <= message->sent) {
            return lane->spans[i - 1].call;
        }
    }
    return HC_NO_CALL;
}

static void set_apart(hc_timeline *trace, hc_timeline_message *message)
{
    message->in_earlier_shape = true;
    for (uint32_t i = 0; i < message->wait_count; i++) {
        hc_timeline_wait *wait = &trace->waits[message->first_wait + i];
        if (hc_channel_step(wait->channel).channel < HC_PORT_OUT) {
            wait->channel = hc_channel_number(hc_route_first(message->relay));
        }
    }
}

/* Ids count the messages from 1. One that has no sequel was received as it arrived. */
static void settle_messages(hc_builder *self)
{
    hc_timeline *trace = self->trace;
    hc_timeline_message **by_id = hc_allocate(trace->message_count + 1, sizeof *by_id);
    for (size_t i = 0; i < trace->message_count; i++) {
        hc_timeline_message *message = &trace->messages[i];
        message->fate = message->delivered ? HC_FATE_RECEIVED : HC_FATE_UNDELIVERED;
        by_id[(uint64_t)self->ids[i] <= trace->message_count ? self->ids[i] : 0] = message;
    }
    for (size_t i = 0; i < self->sequel_count; i++) {
        const sequel *it = &self->sequels[i];
        hc_timeline_message *message =
            (uint64_t)it->id <= trace->message_count ? by_id[it->id] : NULL;
        if (!message) {
            hc_scanner_fail(self->json, "an event speaks of a message that was not sent");
            break;
        }
        bool is_unattended = it->fate == HC_FATE_UNRECEIVED &&
                             self->nodes[message->to].empty_since <= message->arrived;
        message->fate = (uint8_t)(is_unattended ? HC_FATE_UNATTENDED : it->fate);
        message->settled = hc_later(it->time, message->arrived);
    }
    free(by_id);
}

static int compare_marks(const void *first, const void *second)
{
    const hc_timeline_mark *one = first;
    const hc_timeline_mark *other = second;
    if (one->time != other->time) {
        return one->time < other->time ? -1 : 1;
    }
    int order = one->kind != other->kind ? (int)other->kind - (int)one->kind
                                         : strcmp(one->text, other->text);
    return order ? order : one->address - other->address;
}

/* Two nodes are told of one scripted event. */
static void order_marks(hc_timeline *trace)
{
    size_t kept = 0;
    if (trace->mark_count) {
        qsort(trace->marks, trace->mark_count, sizeof *trace->marks, compare_marks);
    }
    for (size_t i = 0; i < trace->mark_count; i++) {
        if (kept && compare_marks(&trace->marks[kept - 1], &trace->marks[i]) == 0) {
            free(trace->marks[i].text);
        } else {
            trace->marks[kept++] = trace->marks[i];
            include(trace, trace->marks[i].address);
        }
    }
    trace->mark_count = kept;
}

void hc_builder_finish(hc_builder *self, hc_traced_network network)
{
    hc_timeline *trace = self->trace;
    order_marks(trace);
    if (trace->version > 1) {
        settle_messages(self);
    }
    if (trace->message_count == 0) {
        take_network(self, network);
    }
    for (size_t i = 0; i < trace->message_count; i++) {
        hc_timeline_message *message = &trace->messages[i];
        if (i < self->earlier_count ||
            (self->reshaped != HC_NEVER && message->sent < self->reshaped)) {
            set_apart(trace, message);
        }
        message->call = call_that_sent(trace, message);
        include(trace, message->from);
        include(trace, message->relay);
        include(trace, message->to);
    }
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (trace->lanes[address].count) {
            include(trace, address);
        }
        reach(self, address, trace->end, HC_IS_IDLE);
    }
}

hc_builder *hc_builder_create(hc_timeline *trace, hc_scanner *json)
{
    hc_builder *self = hc_allocate(1, sizeof *self);
    self->trace = trace;
    self->json = json;
    return self;
}

void hc_builder_destroy(hc_builder *self)
{
    tdestroy(self->calls, free_call);
    free(self->drops);
    free(self->sequels);
    free(self->ids);
    free(self);
}

bool hc_builder_has_reshaped(const hc_builder *self)
{
    return self->shapes > 1;
}
