/* In two parts. The take_ functions build the timeline from events, which come in the file's
 * order. The read_ functions, below them, find those events and the summary in the JSON. */
#include "hypercube/trace/reader.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"
#include "hypercube/trace/format.h"
#include "hypercube/trace/scanner.h"

#define NOT_A_TRACE "this is not a trace that 'nxrun --trace FILE.json' wrote"

static const char WAIT_PREFIX[] = "wait in ";

typedef struct {
    char *text;
    uint32_t index;
} known_call;

typedef struct {
    hc_topology_kind kind;
    hc_switching_kind switching;
    hc_shape shape;
} network;

/* As docs/tracing.md describes it. */
typedef struct {
    char phase;
    int32_t address;
    int64_t time;
    int64_t duration;
    int64_t flight;
    int64_t circuit;
    int64_t latency;
    network network;
    hc_timeline_message message; /* its waits are the timeline's last, from `first_wait` on */
} trace_event;

typedef struct {
    hc_timeline *trace;
    hc_scanner *json;
    int64_t version;
    network summarised;
    int32_t shapes;
    int64_t reshaped;     /* when the first message of the last shape was sent */
    size_t earlier_count; /* the messages that had arrived by then */
    char category[16];    /* these two are of the latest event */
    char name[1024];
    void *calls; /* a tsearch tree */
    struct {
        int64_t reached;
        uint32_t handler; /* that is running, or HC_NO_CALL */
    } nodes[HC_HOST + 1];
} reader;

static bool is(const char *text, const char *other)
{
    return *text == *other && strcmp(text, other) == 0;
}

/* From events to the timeline */

/* A copy that is safe on a terminal. The caller frees it. */
static char *printable(const char *text)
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

static uint32_t call_of(reader *self, const char *name)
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
    trace->calls[trace->call_count++] = printable(name);
    return added->index;
}

static void add_span(reader *self, int32_t address, hc_timeline_span span)
{
    hc_timeline_lane *lane = &self->trace->lanes[address];
    lane->spans = hc_grow(lane->spans, lane->count, sizeof span);
    lane->spans[lane->count++] = span;
    self->nodes[address].reached = span.end;
}

/* Moves a node on to `time`, and says what it did meanwhile unless that was computing. */
static void reach(reader *self, int32_t address, int64_t time, hc_activity activity)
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

static void take_span(reader *self, const trace_event *event)
{
    static const char *const CATEGORIES[] = {[HC_IS_SENDING] = "send",
                                             [HC_IS_RECEIVING] = "receive",
                                             [HC_IS_IN_SYSTEM] = "system",
                                             [HC_IS_POLLING] = "poll",
                                             [HC_IS_WAITING] = "wait"};
    hc_activity activity = HC_IS_SENDING;
    while (activity <= HC_IS_WAITING && !is(self->category, CATEGORIES[activity])) {
        activity++;
    }
    if (activity > HC_IS_WAITING) {
        hc_scanner_fail(self->json, NOT_A_TRACE);
        return;
    }
    bool has_prefix = strncmp(self->name, WAIT_PREFIX, strlen(WAIT_PREFIX)) == 0;
    uint32_t call = call_of(self, self->name + (has_prefix ? strlen(WAIT_PREFIX) : 0));
    reach(self, event->address, event->time, HC_IS_COMPUTING);
    add_span(self, event->address,
             (hc_timeline_span){event->time, event->time + event->duration, call, activity});
}

static void take_boundary(reader *self, const trace_event *event)
{
    bool begins = event->phase == 'B';
    bool of_program = is(self->category, "program");
    reach(self, event->address, event->time, begins && of_program ? HC_IS_IDLE : HC_IS_COMPUTING);
    self->nodes[event->address].handler =
        begins && !of_program ? call_of(self, self->name) : HC_NO_CALL;
    if (of_program && !begins) {
        add_span(self, event->address,
                 (hc_timeline_span){event->time, event->time, HC_PROGRAM_END, HC_IS_COMPUTING});
    }
}

static void take_message(reader *self, const trace_event *event)
{
    hc_timeline *trace = self->trace;
    hc_timeline_message message = event->message;
    message.to = event->address;
    message.delivered = is(self->name, "arrived");
    message.arrived = event->time;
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
    trace->messages = hc_grow(trace->messages, trace->message_count, sizeof message);
    trace->messages[trace->message_count++] = message;
}

static void take_network(reader *self, network given)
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

static void take_event(reader *self, const trace_event *event)
{
    if (event->phase == 's') {
        self->reshaped = hc_earlier(self->reshaped, event->time);
    } else if (event->phase == 'M' && is(self->name, "network")) {
        take_network(self, event->network);
    } else if (event->phase == 'X' && !is(self->category, "compute")) {
        take_span(self, event);
    } else if (event->phase == 'B' || event->phase == 'E') {
        take_boundary(self, event);
    } else if (event->phase == 'i' && is(self->name, "dropped")) {
        self->trace->dropped++;
    } else if (event->phase == 'i') {
        take_message(self, event);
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

static void finish(reader *self)
{
    hc_timeline *trace = self->trace;
    if (trace->message_count == 0) {
        take_network(self, self->summarised);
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

/* From JSON to events */

static int64_t read_time(reader *self)
{
    return hc_scanner_number(self->json, 1000, HC_NEVER / HC_NANOSECOND);
}

static int32_t read_count(reader *self, int32_t most)
{
    return (int32_t)hc_scanner_number(self->json, 1, most);
}

static void read_text(reader *self, char *text, size_t room)
{
    *text = '\0';
    strncat(text, hc_scanner_string(self->json), room - 1);
}

static int read_choice(reader *self, const char *const *names)
{
    const char *name = hc_scanner_string(self->json);
    int chosen = hc_parse_choice(name, names);
    if (chosen < 0) {
        hc_scanner_fail(self->json, "this release does not know the trace's kind of network");
    }
    return chosen < 0 ? 0 : chosen;
}

/* Skips the value if `key` says nothing of the network. */
static void read_network(reader *self, const char *key, network *into)
{
    if (is(key, "topology")) {
        into->kind = (hc_topology_kind)read_choice(self, hc_topology_names);
    } else if (is(key, "switching")) {
        into->switching = (hc_switching_kind)read_choice(self, hc_switching_names);
    } else if (is(key, "rows")) {
        into->shape.rows = read_count(self, HC_MAX_NODES);
    } else if (is(key, "columns")) {
        into->shape.columns = read_count(self, HC_MAX_NODES);
    } else {
        hc_scanner_skip(self->json);
    }
}

/* A message can land after the machine has left the shape that had its channel. */
static int32_t read_channel(reader *self)
{
    const hc_topology *topology = &self->trace->topology;
    const char *name = hc_scanner_string(self->json);
    hc_step step;
    if (hc_step_read(topology, name, &step)) {
        return hc_channel_number(step);
    }
    if (self->shapes < 2 || hc_address_read(name) < 0) {
        hc_scanner_fail(self->json, "expected a channel, such as 4>6");
        return 0;
    }
    return hc_channel_number(hc_route_first(hc_address_read(name)));
}

static void read_wait(reader *self)
{
    hc_timeline_wait wait = {0};
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (is(key, "for")) {
            wait.channel = read_channel(self);
        } else if (is(key, "ts")) {
            wait.begin = read_time(self);
        } else if (is(key, "dur")) {
            wait.end = read_time(self);
        } else {
            hc_scanner_skip(self->json);
        }
    }
    wait.end += wait.begin;
    hc_timeline *trace = self->trace;
    trace->waits = hc_grow(trace->waits, trace->wait_count, sizeof wait);
    trace->waits[trace->wait_count++] = wait;
}

static void read_arguments(reader *self, trace_event *into)
{
    hc_timeline_message *message = &into->message;
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (is(key, "from")) {
            message->from = read_count(self, HC_HOST);
        } else if (is(key, "type")) {
            message->type = read_count(self, INT32_MAX);
        } else if (is(key, "bytes")) {
            message->bytes = read_count(self, INT32_MAX);
        } else if (is(key, "route")) {
            message->relay = hc_address_read(hc_scanner_string(self->json));
        } else if (is(key, "flight")) {
            into->flight = read_time(self);
        } else if (is(key, "circuit")) {
            into->circuit = read_time(self);
        } else if (is(key, "latency")) {
            into->latency = read_time(self);
        } else if (is(key, "set_out")) {
            message->set_out = read_time(self);
        } else if (is(key, "left")) {
            message->left = read_time(self);
        } else if (is(key, "granted")) {
            message->granted = read_time(self);
        } else if (is(key, "waits")) {
            for (size_t j = 0; hc_scanner_element(self->json, j); j++) {
                read_wait(self);
            }
        } else {
            read_network(self, key, &into->network);
        }
    }
}

static void read_event(reader *self, trace_event *into)
{
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (is(key, "ph")) {
            into->phase = *hc_scanner_string(self->json);
        } else if (is(key, "tid")) {
            into->address = read_count(self, HC_HOST);
        } else if (is(key, "ts")) {
            into->time = read_time(self);
        } else if (is(key, "dur")) {
            into->duration = read_time(self);
        } else if (is(key, "cat")) {
            read_text(self, self->category, sizeof self->category);
        } else if (is(key, "name")) {
            read_text(self, self->name, sizeof self->name);
        } else if (is(key, "args")) {
            read_arguments(self, into);
        } else {
            hc_scanner_skip(self->json);
        }
    }
}

static void read_events(reader *self)
{
    for (size_t i = 0; hc_scanner_element(self->json, i); i++) {
        trace_event event = {.message.first_wait = (uint32_t)self->trace->wait_count};
        *self->category = *self->name = '\0';
        read_event(self, &event);
        take_event(self, &event);
    }
}

static void replace(char **text, char *with)
{
    free(*text);
    *text = with;
}

static void read_line(reader *self)
{
    /* These are sums over the nodes, so they may pass the longest time of one. */
    const int64_t most = INT64_C(1) << 62;
    hc_timeline_line line = {.place = printable("")};
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (is(key, "at")) {
            replace(&line.place, printable(hc_scanner_string(self->json)));
        } else if (is(key, "misses")) {
            line.misses = hc_scanner_number(self->json, 1, most);
        } else if (is(key, "stalled")) {
            line.stalled = hc_scanner_number(self->json, 1000, most);
        } else if (is(key, "pipelined")) {
            line.pipelined_passes = hc_scanner_number(self->json, 1, most);
        } else {
            hc_scanner_skip(self->json);
        }
    }
    hc_timeline *trace = self->trace;
    trace->lines = hc_grow(trace->lines, trace->line_count, sizeof line);
    trace->lines[trace->line_count++] = line;
}

static void read_summary(reader *self)
{
    hc_timeline *trace = self->trace;
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        char **text = is(key, "machine")   ? &trace->machine
                      : is(key, "command") ? &trace->command
                      : is(key, "outcome") ? &trace->outcome
                      : is(key, "seed")    ? &trace->seed
                                           : NULL;
        int32_t *count = is(key, "model_revision") ? &trace->model_revision
                         : is(key, "status")       ? &trace->status
                                                   : NULL;
        if (text) {
            replace(text, printable(hc_scanner_string(self->json)));
        } else if (count) {
            *count = read_count(self, INT32_MAX);
        } else if (is(key, "profile")) {
            replace(&trace->profile, hc_format("%s", hc_scanner_string(self->json)));
        } else if (is(key, "nodes")) {
            trace->nodes = read_count(self, HC_MAX_NODES);
        } else if (is(key, "end")) {
            trace->end = read_time(self);
        } else if (is(key, "lines")) {
            for (size_t j = 0; hc_scanner_element(self->json, j); j++) {
                read_line(self);
            }
        } else if (is(key, "nxcube_trace")) {
            self->version = read_count(self, INT32_MAX);
        } else if (is(key, "short_limit")) {
            trace->short_limit = hc_scanner_number(self->json, 1, INT64_C(1) << 50);
        } else if (is(key, "link_share")) {
            trace->link_share = (double)hc_scanner_number(self->json, 1000000, 1000000) / 1e6;
            trace->shares_links = true;
        } else {
            read_network(self, key, &self->summarised);
        }
    }
}

static void read_file(reader *self)
{
    int first = hc_scanner_peek(self->json);
    if (first != '{') {
        hc_scanner_fail(self->json, "%s%s", first == EOF ? "the file is empty; " : "", NOT_A_TRACE);
    }
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (is(key, "traceEvents")) {
            read_events(self);
        } else if (is(key, "otherData")) {
            read_summary(self);
        } else {
            hc_scanner_skip(self->json);
        }
    }
    if (hc_scanner_peek(self->json) != EOF) {
        hc_scanner_fail(self->json, "there is more after the trace's end");
    } else if (self->version > HC_TRACE_VERSION) {
        hc_scanner_fail(self->json, "the trace has version %d, and this release reads version %d",
                        (int)self->version, HC_TRACE_VERSION);
    } else if (self->version < HC_TRACE_VERSION || self->trace->nodes == 0) {
        hc_scanner_fail(self->json, NOT_A_TRACE);
    }
}

hc_timeline *hc_timeline_read(FILE *stream, const char *name, hc_error *error)
{
    hc_timeline *trace = hc_timeline_create();
    reader self = {.trace = trace,
                   .json = hc_scanner_create(stream, name, HC_MAX_TRACE_BYTES, error)};
    read_file(&self);
    if (!hc_scanner_failed(self.json)) {
        finish(&self);
    }
    if (hc_scanner_failed(self.json)) {
        hc_timeline_destroy(trace);
        trace = NULL;
    }
    hc_scanner_destroy(self.json);
    tdestroy(self.calls, free_call);
    return trace;
}
