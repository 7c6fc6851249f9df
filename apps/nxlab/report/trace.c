#include "apps/nxlab/report/trace.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/report/json.h"
#include "hypercube/support/memory.h"

enum {
    VERSION = 1,
    MOST_NAME_BYTES = 1024,
    NO_ADDRESS = -1
};

static const char FOREIGN[] = "this is not a trace that 'nxrun --trace FILE.json' wrote";
static const char WAIT_PREFIX[] = "wait in ";

typedef struct {
    char phase;
    char category[16];
    char name[MOST_NAME_BYTES];
    int32_t address;
    int64_t time;
    int64_t duration;
    int64_t flight;
    int64_t circuit;
    int64_t latency;
    lab_message message;
} event;

typedef struct {
    char *text;
    uint32_t index;
} known_call;

typedef struct {
    lab_trace *trace;
    lab_json *json;
    int64_t version;
    void *calls; /* a tsearch tree */
    struct {
        int64_t reached;
        uint32_t handler; /* that is running, or LAB_NO_CALL */
    } nodes[HC_HOST + 1];
} reader;

size_t lab_lane_find(const lab_lane *self, int64_t time)
{
    size_t low = 0;
    for (size_t high = self->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (self->spans[middle].begin < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is(const char *text, const char *other)
{
    return *text == *other && strcmp(text, other) == 0;
}

/* It may go to a terminal. The caller frees it. */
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
    lab_trace *trace = self->trace;
    known_call *added = hc_allocate(1, sizeof *added);
    *added = (known_call){hc_format("%s", name), (uint32_t)trace->call_count};
    tsearch(added, &self->calls, compare_calls);
    trace->calls = hc_grow(trace->calls, trace->call_count, sizeof *trace->calls);
    trace->calls[trace->call_count++] = printable(name);
    return added->index;
}

static int64_t read_time(reader *self)
{
    return lab_json_number(self->json, 1000, HC_NEVER / HC_NANOSECOND);
}

static int32_t read_count(reader *self, int32_t most)
{
    return (int32_t)lab_json_number(self->json, 1, most);
}

static void read_text(reader *self, char *text, size_t room)
{
    *text = '\0';
    strncat(text, lab_json_string(self->json), room - 1);
}

/* The router at the start of a route or a channel, if one is named there. */
static int32_t address_in(const char *text)
{
    if (strncmp(text, "host", strlen("host")) == 0) {
        return HC_HOST;
    }
    long number = isdigit((unsigned char)*text) ? strtol(text, NULL, 10) : HC_HOST;
    return number < HC_HOST ? (int32_t)number : NO_ADDRESS;
}

static int32_t read_channel(reader *self)
{
    const char *text = lab_json_string(self->json);
    const char *arrow = strchr(text, '>');
    int32_t from = address_in(text);
    int32_t to = arrow ? address_in(arrow + 1) : NO_ADDRESS;
    if (from != NO_ADDRESS && to == NO_ADDRESS) {
        return LAB_CHANNELS_EACH * from + HC_PORT_OUT;
    }
    if (from == NO_ADDRESS && to != NO_ADDRESS) {
        return LAB_CHANNELS_EACH * to + HC_PORT_IN;
    }
    if (__builtin_popcount(hc_route_dimensions(from, to)) != 1) {
        lab_json_fail(self->json, "expected a channel, such as 4>6");
        return 0;
    }
    return LAB_CHANNELS_EACH * from + __builtin_ctz(hc_route_dimensions(from, to));
}

static void read_wait(reader *self)
{
    lab_channel_wait wait = {0};
    const char *key = NULL;
    for (size_t i = 0; (key = lab_json_member(self->json, i)); i++) {
        if (is(key, "for")) {
            wait.channel = read_channel(self);
        } else if (is(key, "ts")) {
            wait.begin = read_time(self);
        } else if (is(key, "dur")) {
            wait.end = read_time(self);
        } else {
            lab_json_skip(self->json);
        }
    }
    wait.end += wait.begin;
    lab_trace *trace = self->trace;
    trace->waits = hc_grow(trace->waits, trace->wait_count, sizeof wait);
    trace->waits[trace->wait_count++] = wait;
}

static void read_arguments(reader *self, event *into)
{
    lab_message *message = &into->message;
    const char *key = NULL;
    for (size_t i = 0; (key = lab_json_member(self->json, i)); i++) {
        if (is(key, "from")) {
            message->from = read_count(self, HC_HOST);
        } else if (is(key, "type")) {
            message->type = read_count(self, INT32_MAX);
        } else if (is(key, "bytes")) {
            message->bytes = read_count(self, INT32_MAX);
        } else if (is(key, "route")) {
            message->relay = address_in(lab_json_string(self->json));
        } else if (is(key, "flight")) {
            into->flight = read_time(self);
        } else if (is(key, "circuit")) {
            into->circuit = read_time(self);
        } else if (is(key, "latency")) {
            into->latency = read_time(self);
        } else if (is(key, "granted")) {
            message->granted = read_time(self);
        } else if (is(key, "waits")) {
            for (size_t j = 0; lab_json_element(self->json, j); j++) {
                read_wait(self);
            }
        } else {
            lab_json_skip(self->json);
        }
    }
}

static void read_event(reader *self, event *into)
{
    into->phase = into->category[0] = into->name[0] = '\0';
    into->time = into->duration = into->flight = into->circuit = into->latency = into->address = 0;
    into->message = (lab_message){.first_wait = (uint32_t)self->trace->wait_count};
    const char *key = NULL;
    for (size_t i = 0; (key = lab_json_member(self->json, i)); i++) {
        if (is(key, "ph")) {
            into->phase = *lab_json_string(self->json);
        } else if (is(key, "tid")) {
            into->address = read_count(self, HC_HOST);
        } else if (is(key, "ts")) {
            into->time = read_time(self);
        } else if (is(key, "dur")) {
            into->duration = read_time(self);
        } else if (is(key, "cat")) {
            read_text(self, into->category, sizeof into->category);
        } else if (is(key, "name")) {
            read_text(self, into->name, sizeof into->name);
        } else if (is(key, "args")) {
            read_arguments(self, into);
        } else {
            lab_json_skip(self->json);
        }
    }
}

static void add_span(reader *self, int32_t address, lab_span span)
{
    lab_lane *lane = &self->trace->lanes[address];
    lane->spans = hc_grow(lane->spans, lane->count, sizeof span);
    lane->spans[lane->count++] = span;
    self->nodes[address].reached = span.end;
}

/* Moves a node on to `time`, and says what it did meanwhile unless that was computing. */
static void reach(reader *self, int32_t address, int64_t time, lab_activity activity)
{
    int64_t reached = self->nodes[address].reached;
    uint32_t handler = self->nodes[address].handler;
    if (time < reached) {
        lab_json_fail(self->json, "a node's events are out of order");
    } else if (time > reached && (handler != LAB_NO_CALL || activity == LAB_IDLE)) {
        add_span(self, address,
                 (lab_span){reached, time, handler, handler ? LAB_HANDLING : LAB_IDLE});
    }
    self->nodes[address].reached = time;
}

static void take_span(reader *self, const event *found)
{
    static const char *const CATEGORIES[] = {[LAB_SENDING] = "send",
                                             [LAB_RECEIVING] = "receive",
                                             [LAB_IN_SYSTEM] = "system",
                                             [LAB_POLLING] = "poll",
                                             [LAB_WAITING] = "wait"};
    lab_activity activity = LAB_SENDING;
    while (activity <= LAB_WAITING && !is(found->category, CATEGORIES[activity])) {
        activity++;
    }
    if (activity > LAB_WAITING) {
        lab_json_fail(self->json, "%s", FOREIGN);
        return;
    }
    bool has_prefix = strncmp(found->name, WAIT_PREFIX, strlen(WAIT_PREFIX)) == 0;
    uint32_t call = call_of(self, found->name + (has_prefix ? strlen(WAIT_PREFIX) : 0));
    reach(self, found->address, found->time, LAB_COMPUTING);
    add_span(self, found->address,
             (lab_span){found->time, found->time + found->duration, call, activity});
}

static void take_boundary(reader *self, const event *found)
{
    bool begins = found->phase == 'B';
    bool of_program = is(found->category, "program");
    reach(self, found->address, found->time, begins && of_program ? LAB_IDLE : LAB_COMPUTING);
    self->nodes[found->address].handler =
        begins && !of_program ? call_of(self, found->name) : LAB_NO_CALL;
    if (of_program && !begins) {
        add_span(self, found->address,
                 (lab_span){found->time, found->time, LAB_PROGRAM_END, LAB_COMPUTING});
    }
}

static void take_message(reader *self, const event *found)
{
    lab_trace *trace = self->trace;
    lab_message message = found->message;
    message.to = found->address;
    message.delivered = is(found->name, "arrived");
    message.arrived = found->time;
    message.sent = found->time - found->flight;
    message.released = found->time - found->latency;
    message.established = message.released - found->circuit;
    message.wait_count = (uint32_t)trace->wait_count - message.first_wait;
    if (message.sent < 0 || message.established < message.sent || message.relay == NO_ADDRESS ||
        (trace->message_count &&
         message.arrived < trace->messages[trace->message_count - 1].arrived)) {
        lab_json_fail(self->json, "a message's times or route make no sense");
    }
    trace->messages = hc_grow(trace->messages, trace->message_count, sizeof message);
    trace->messages[trace->message_count++] = message;
}

static void read_events(reader *self)
{
    event found;
    for (size_t i = 0; lab_json_element(self->json, i); i++) {
        read_event(self, &found);
        if (found.phase == 'X' && !is(found.category, "compute")) {
            take_span(self, &found);
        } else if (found.phase == 'B' || found.phase == 'E') {
            take_boundary(self, &found);
        } else if (found.phase == 'i' && is(found.name, "dropped")) {
            self->trace->dropped++;
        } else if (found.phase == 'i') {
            take_message(self, &found);
        }
    }
}

static void replace(char **text, char *with)
{
    free(*text);
    *text = with;
}

static void read_summary(reader *self)
{
    lab_trace *trace = self->trace;
    const char *key = NULL;
    for (size_t i = 0; (key = lab_json_member(self->json, i)); i++) {
        char **text = is(key, "machine")   ? &trace->machine
                      : is(key, "command") ? &trace->command
                      : is(key, "outcome") ? &trace->outcome
                      : is(key, "seed")    ? &trace->seed
                                           : NULL;
        int32_t *count = is(key, "model_revision") ? &trace->model_revision
                         : is(key, "status")       ? &trace->status
                                                   : NULL;
        if (text) {
            replace(text, printable(lab_json_string(self->json)));
        } else if (count) {
            *count = read_count(self, INT32_MAX);
        } else if (is(key, "profile")) {
            replace(&trace->profile, hc_format("%s", lab_json_string(self->json)));
        } else if (is(key, "nodes")) {
            trace->nodes = read_count(self, HC_MAX_NODES);
        } else if (is(key, "end")) {
            trace->end = read_time(self);
        } else if (is(key, "nxcube_trace")) {
            self->version = read_count(self, INT32_MAX);
        } else {
            lab_json_skip(self->json);
        }
    }
}

static void read_file(reader *self)
{
    int first = lab_json_peek(self->json);
    if (first != '{') {
        lab_json_fail(self->json, "%s%s", first == EOF ? "the file is empty; " : "", FOREIGN);
    }
    const char *key = NULL;
    for (size_t i = 0; (key = lab_json_member(self->json, i)); i++) {
        if (is(key, "traceEvents")) {
            read_events(self);
        } else if (is(key, "otherData")) {
            read_summary(self);
        } else {
            lab_json_skip(self->json);
        }
    }
    if (lab_json_peek(self->json) != EOF) {
        lab_json_fail(self->json, "there is more after the trace's end");
    } else if (self->version > VERSION) {
        lab_json_fail(self->json, "the trace has version %d, and this release reads version %d",
                      (int)self->version, VERSION);
    } else if (self->version < VERSION || self->trace->nodes == 0) {
        lab_json_fail(self->json, "%s", FOREIGN);
    }
}

/* A host may have had a larger cube before its last, and may send to nodes that it never had. */
static void include(lab_trace *trace, int32_t address)
{
    trace->has_host |= address == HC_HOST;
    trace->nodes = address < HC_HOST && address >= trace->nodes ? address + 1 : trace->nodes;
}

/* Its send ends as it is sent, and may take less than a nanosecond. */
static uint32_t call_that_sent(const lab_trace *trace, const lab_message *message)
{
    const lab_lane *lane = &trace->lanes[message->from];
    size_t count = lab_lane_find(lane, message->sent + 1);
    for (size_t i = count; i > 0 && count - i < 4; i--) {
        if (lane->spans[i - 1].activity == LAB_SENDING && lane->spans[i - 1].end <= message->sent) {
            return lane->spans[i - 1].call;
        }
    }
    return LAB_NO_CALL;
}

static void complete(reader *self)
{
    lab_trace *trace = self->trace;
    for (size_t i = 0; i < trace->message_count; i++) {
        lab_message *message = &trace->messages[i];
        message->call = call_that_sent(trace, message);
        include(trace, message->from);
        include(trace, message->relay);
        include(trace, message->to);
    }
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (trace->lanes[address].count) {
            include(trace, address);
        }
        reach(self, address, trace->end, LAB_IDLE);
    }
}

lab_trace *lab_trace_read(FILE *stream, const char *name, hc_error *error)
{
    lab_trace *trace = hc_allocate(1, sizeof *trace);
    char **texts[] = {&trace->machine, &trace->profile, &trace->command, &trace->outcome,
                      &trace->seed};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        *texts[i] = hc_allocate(1, 1);
    }
    reader *self = hc_allocate(1, sizeof *self);
    self->trace = trace;
    self->json = lab_json_create(stream, name, LAB_MAX_TRACE_BYTES, error);
    call_of(self, "no call");
    call_of(self, "the program's end");
    read_file(self);
    if (!lab_json_failed(self->json)) {
        complete(self);
    }
    if (lab_json_failed(self->json)) {
        lab_trace_destroy(trace);
        trace = NULL;
    }
    lab_json_destroy(self->json);
    tdestroy(self->calls, free_call);
    free(self);
    return trace;
}

void lab_trace_destroy(lab_trace *self)
{
    if (!self) {
        return;
    }
    for (int32_t address = 0; address <= HC_HOST; address++) {
        free(self->lanes[address].spans);
    }
    for (size_t i = 0; i < self->call_count; i++) {
        free(self->calls[i]);
    }
    free(self->calls);
    free(self->messages);
    free(self->waits);
    free(self->machine);
    free(self->profile);
    free(self->command);
    free(self->outcome);
    free(self->seed);
    free(self);
}
