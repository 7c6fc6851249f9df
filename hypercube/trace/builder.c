#include "hypercube/trace/builder.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static const char WAIT_PREFIX[] = "wait in ";

typedef struct {
    char *text;
    uint32_t index;
} known_call;

struct hc_builder {
    hc_timeline *trace;
    const char *problem;
    void *calls; /* a tsearch tree */
    struct {
        int64_t reached;
        uint32_t handler; /* that is running, or HC_NO_CALL */
    } nodes[HC_HOST + 1];
};

static bool is(const char *text, const char *other)
{
    return *text == *other && strcmp(text, other) == 0;
}

char *hc_printable(const char *text)
{
    char *result = hc_format("%s", text);
    for (char *each = result; *each; each++) {
        *each = (char)(iscntrl((unsigned char)*each) ? '?' : *each);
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
    trace->calls[trace->call_count++] = hc_printable(name);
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
        self->problem = "a node's events are out of order";
    } else if (time > reached && (handler != HC_NO_CALL || activity == HC_IS_IDLE)) {
        add_span(self, address,
                 (hc_timeline_span){reached, time, handler, handler ? HC_IS_HANDLING : HC_IS_IDLE});
    }
    self->nodes[address].reached = time;
}

static void take_span(hc_builder *self, const hc_builder_event *event)
{
    static const char *const CATEGORIES[] = {[HC_IS_SENDING] = "send",
                                             [HC_IS_RECEIVING] = "receive",
                                             [HC_IS_IN_SYSTEM] = "system",
                                             [HC_IS_POLLING] = "poll",
                                             [HC_IS_WAITING] = "wait"};
    hc_activity activity = HC_IS_SENDING;
    while (activity <= HC_IS_WAITING && !is(event->category, CATEGORIES[activity])) {
        activity++;
    }
    if (activity > HC_IS_WAITING) {
        self->problem = HC_NOT_A_TRACE;
        return;
    }
    bool has_prefix = strncmp(event->name, WAIT_PREFIX, strlen(WAIT_PREFIX)) == 0;
    uint32_t call = call_of(self, event->name + (has_prefix ? strlen(WAIT_PREFIX) : 0));
    reach(self, event->address, event->time, HC_IS_COMPUTING);
    add_span(self, event->address,
             (hc_timeline_span){event->time, event->time + event->duration, call, activity});
}

static void take_boundary(hc_builder *self, const hc_builder_event *event)
{
    bool begins = event->phase == 'B';
    bool of_program = is(event->category, "program");
    reach(self, event->address, event->time, begins && of_program ? HC_IS_IDLE : HC_IS_COMPUTING);
    self->nodes[event->address].handler =
        begins && !of_program ? call_of(self, event->name) : HC_NO_CALL;
    if (of_program && !begins) {
        add_span(self, event->address,
                 (hc_timeline_span){event->time, event->time, HC_PROGRAM_END, HC_IS_COMPUTING});
    }
}

static void take_message(hc_builder *self, const hc_builder_event *event)
{
    hc_timeline *trace = self->trace;
    hc_timeline_message message = event->message;
    message.to = event->address;
    message.delivered = is(event->name, "arrived");
    message.arrived = event->time;
    message.sent = event->time - event->flight;
    message.released = event->time - event->latency;
    message.established = message.released - event->circuit;
    message.wait_count = (uint32_t)trace->wait_count - message.first_wait;
    if (message.sent < 0 || message.established < message.sent || message.relay < 0 ||
        (trace->message_count &&
         message.arrived < trace->messages[trace->message_count - 1].arrived)) {
        self->problem = "a message's times or route make no sense";
    }
    trace->messages = hc_grow(trace->messages, trace->message_count, sizeof message);
    trace->messages[trace->message_count++] = message;
}

const char *hc_builder_add(hc_builder *self, const hc_builder_event *event)
{
    if (event->phase == 'X' && !is(event->category, "compute")) {
        take_span(self, event);
    } else if (event->phase == 'B' || event->phase == 'E') {
        take_boundary(self, event);
    } else if (event->phase == 'i' && is(event->name, "dropped")) {
        self->trace->dropped++;
    } else if (event->phase == 'i') {
        take_message(self, event);
    }
    return self->problem;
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

const char *hc_builder_finish(hc_builder *self)
{
    hc_timeline *trace = self->trace;
    for (size_t i = 0; i < trace->message_count; i++) {
        hc_timeline_message *message = &trace->messages[i];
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
    return self->problem;
}

hc_builder *hc_builder_create(hc_timeline *timeline)
{
    hc_builder *self = hc_allocate(1, sizeof *self);
    self->trace = timeline;
    return self;
}

void hc_builder_destroy(hc_builder *self)
{
    tdestroy(self->calls, free_call);
    free(self);
}
