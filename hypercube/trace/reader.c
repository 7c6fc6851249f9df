/* Finds a trace's events and its summary in the JSON. builder.c makes the timeline of them. */
#include "hypercube/trace/reader.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"
#include "hypercube/trace/builder.h"
#include "hypercube/trace/format.h"

typedef struct {
    hc_timeline *trace;
    hc_scanner *json;
    hc_builder *builder;
    hc_traced_network summarised;
    char category[16]; /* these three are of the latest event */
    char name[1024];
    char how[2048];
} reader;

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

static int read_choice(reader *self, const char *const *names, const char *what)
{
    const char *name = hc_scanner_string(self->json);
    int chosen = hc_parse_choice(name, names);
    if (chosen < 0) {
        hc_scanner_fail(self->json, "this release does not know the trace's kind of %s", what);
    }
    return chosen < 0 ? 0 : chosen;
}

/* Skips the value if `key` says nothing of the network. */
static void read_network(reader *self, const char *key, hc_traced_network *into)
{
    if (hc_is(key, "topology")) {
        into->kind = (hc_topology_kind)read_choice(self, hc_topology_names, "network");
    } else if (hc_is(key, "switching")) {
        into->switching = (hc_switching_kind)read_choice(self, hc_switching_names, "network");
    } else if (hc_is(key, "rows")) {
        into->shape.rows = read_count(self, HC_MAX_NODES);
    } else if (hc_is(key, "columns")) {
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
    if (!hc_builder_has_reshaped(self->builder) || hc_address_read(name) < 0) {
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
        if (hc_is(key, "for")) {
            wait.channel = read_channel(self);
        } else if (hc_is(key, "ts")) {
            wait.begin = read_time(self);
        } else if (hc_is(key, "dur")) {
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

/* Those that most events lack. */
static void read_rare_argument(reader *self, const char *key, hc_trace_event *into)
{
    if (hc_is(key, "cause")) {
        into->cause = (hc_loss)read_choice(self, hc_loss_names, "loss");
    } else if (hc_is(key, "ending")) {
        into->ending = (hc_ending)read_choice(self, hc_ending_names, "ending");
    } else if (hc_is(key, "status")) {
        into->status = read_count(self, INT32_MAX);
    } else if (hc_is(key, "how")) {
        read_text(self, self->how, sizeof self->how);
    } else if (hc_is(key, "event")) {
        into->scripted = 1 + read_choice(self, hc_event_names, "event");
    } else if (hc_is(key, "node")) {
        into->node = read_count(self, HC_HOST);
    } else {
        read_network(self, key, &into->network);
    }
}

static void read_arguments(reader *self, hc_trace_event *into)
{
    hc_timeline_message *message = &into->message;
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (hc_is(key, "from")) {
            message->from = read_count(self, HC_HOST);
        } else if (hc_is(key, "type")) {
            message->type = read_count(self, INT32_MAX);
        } else if (hc_is(key, "bytes")) {
            message->bytes = read_count(self, INT32_MAX);
        } else if (hc_is(key, "route")) {
            message->relay = hc_address_read(hc_scanner_string(self->json));
        } else if (hc_is(key, "flight")) {
            into->flight = read_time(self);
        } else if (hc_is(key, "circuit")) {
            into->circuit = read_time(self);
        } else if (hc_is(key, "latency")) {
            into->latency = read_time(self);
        } else if (hc_is(key, "set_out")) {
            message->set_out = read_time(self);
        } else if (hc_is(key, "left")) {
            message->left = read_time(self);
        } else if (hc_is(key, "granted")) {
            message->granted = read_time(self);
        } else if (hc_is(key, "waits")) {
            for (size_t j = 0; hc_scanner_element(self->json, j); j++) {
                read_wait(self);
            }
        } else {
            read_rare_argument(self, key, into);
        }
    }
}

static void read_event(reader *self, hc_trace_event *into)
{
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (hc_is(key, "ph")) {
            into->phase = *hc_scanner_string(self->json);
        } else if (hc_is(key, "tid")) {
            into->address = read_count(self, HC_HOST);
        } else if (hc_is(key, "ts")) {
            into->time = read_time(self);
        } else if (hc_is(key, "dur")) {
            into->duration = read_time(self);
        } else if (hc_is(key, "id")) {
            into->id = hc_scanner_number(self->json, 1, INT64_C(1) << 50);
        } else if (hc_is(key, "cat")) {
            read_text(self, self->category, sizeof self->category);
        } else if (hc_is(key, "name")) {
            read_text(self, self->name, sizeof self->name);
        } else if (hc_is(key, "args")) {
            read_arguments(self, into);
        } else {
            hc_scanner_skip(self->json);
        }
    }
}

static void read_events(reader *self)
{
    for (size_t i = 0; hc_scanner_element(self->json, i); i++) {
        hc_trace_event event = {.category = self->category,
                                .name = self->name,
                                .how = self->how,
                                .duration = -1,
                                .message.first_wait = (uint32_t)self->trace->wait_count};
        *self->category = *self->name = *self->how = '\0';
        read_event(self, &event);
        hc_builder_take(self->builder, &event);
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
    hc_timeline_line line = {.place = hc_format("%s", "")};
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (hc_is(key, "at")) {
            replace(&line.place, hc_printable(hc_scanner_string(self->json), ""));
        } else if (hc_is(key, "misses")) {
            line.misses = hc_scanner_number(self->json, 1, most);
        } else if (hc_is(key, "stalled")) {
            line.stalled = hc_scanner_number(self->json, 1000, most);
        } else if (hc_is(key, "pipelined")) {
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
        char **text = hc_is(key, "machine")   ? &trace->machine
                      : hc_is(key, "command") ? &trace->command
                      : hc_is(key, "outcome") ? &trace->outcome
                      : hc_is(key, "seed")    ? &trace->seed
                                              : NULL;
        int32_t *count = hc_is(key, "model_revision") ? &trace->model_revision
                         : hc_is(key, "status")       ? &trace->status
                         : hc_is(key, "nxcube_trace") ? &trace->version
                                                      : NULL;
        if (text) {
            replace(text, hc_printable(hc_scanner_string(self->json), ""));
        } else if (count) {
            *count = read_count(self, INT32_MAX);
        } else if (hc_is(key, "profile")) {
            replace(&trace->profile, hc_format("%s", hc_scanner_string(self->json)));
        } else if (hc_is(key, "account")) {
            replace(&trace->account, hc_printable(hc_scanner_string(self->json), "\n"));
        } else if (hc_is(key, "nodes")) {
            trace->nodes = read_count(self, HC_MAX_NODES);
        } else if (hc_is(key, "end")) {
            trace->end = read_time(self);
        } else if (hc_is(key, "lines")) {
            for (size_t j = 0; hc_scanner_element(self->json, j); j++) {
                read_line(self);
            }
        } else if (hc_is(key, "short_limit")) {
            trace->short_limit = hc_scanner_number(self->json, 1, INT64_C(1) << 50);
        } else if (hc_is(key, "link_share")) {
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
        hc_scanner_fail(self->json, "%s%s", first == EOF ? "the file is empty; " : "",
                        HC_NOT_A_TRACE);
    }
    const char *key = NULL;
    for (size_t i = 0; (key = hc_scanner_member(self->json, i)); i++) {
        if (hc_is(key, "traceEvents")) {
            read_events(self);
        } else if (hc_is(key, "otherData")) {
            read_summary(self);
        } else {
            hc_scanner_skip(self->json);
        }
    }
    if (hc_scanner_peek(self->json) != EOF) {
        hc_scanner_fail(self->json, "there is more after the trace's end");
    } else if (self->trace->version > HC_TRACE_VERSION) {
        hc_scanner_fail(self->json, "the trace has version %d, and this release reads up to %d",
                        self->trace->version, HC_TRACE_VERSION);
    } else if (self->trace->version == 0 || self->trace->nodes == 0) {
        hc_scanner_fail(self->json, HC_NOT_A_TRACE);
    }
}

hc_timeline *hc_timeline_read(FILE *stream, const char *name, hc_error *error)
{
    hc_timeline *trace = hc_timeline_create();
    reader self = {.trace = trace,
                   .json = hc_scanner_create(stream, name, HC_MAX_TRACE_BYTES, error)};
    self.builder = hc_builder_create(trace, self.json);
    read_file(&self);
    if (!hc_scanner_failed(self.json)) {
        hc_builder_finish(self.builder, self.summarised);
    }
    if (hc_scanner_failed(self.json)) {
        hc_timeline_destroy(trace);
        trace = NULL;
    }
    hc_scanner_destroy(self.json);
    hc_builder_destroy(self.builder);
    return trace;
}
