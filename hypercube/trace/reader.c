#include "hypercube/trace/reader.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "hypercube/trace/builder.h"
#include "hypercube/trace/format.h"
#include "hypercube/trace/scanner.h"

typedef struct {
    hc_timeline *trace;
    hc_builder *builder;
    hc_scanner *json;
    int64_t version;
    char category[16];
    char name[1024];
} reader;

static bool is(const char *text, const char *other)
{
    return *text == *other && strcmp(text, other) == 0;
}

static void refuse_if(reader *self, const char *problem)
{
    if (problem) {
        hc_scanner_fail(self->json, "%s", problem);
    }
}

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

static int32_t read_channel(reader *self)
{
    hc_step step;
    if (!hc_step_read(self->trace->topology, hc_scanner_string(self->json), &step)) {
        hc_scanner_fail(self->json, "expected a channel, such as 4>6");
        return 0;
    }
    return hc_channel_number(step);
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

static void read_arguments(reader *self, hc_builder_event *into)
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
        } else if (is(key, "granted")) {
            message->granted = read_time(self);
        } else if (is(key, "waits")) {
            for (size_t j = 0; hc_scanner_element(self->json, j); j++) {
                read_wait(self);
            }
        } else {
            hc_scanner_skip(self->json);
        }
    }
}

static void read_event(reader *self, hc_builder_event *into)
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
        hc_builder_event event = {.category = self->category,
                                  .name = self->name,
                                  .message.first_wait = (uint32_t)self->trace->wait_count};
        *self->category = *self->name = '\0';
        read_event(self, &event);
        refuse_if(self, hc_builder_add(self->builder, &event));
    }
}

static void replace(char **text, char *with)
{
    free(*text);
    *text = with;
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
            replace(text, hc_printable(hc_scanner_string(self->json)));
        } else if (count) {
            *count = read_count(self, INT32_MAX);
        } else if (is(key, "profile")) {
            replace(&trace->profile, hc_format("%s", hc_scanner_string(self->json)));
        } else if (is(key, "nodes")) {
            trace->nodes = read_count(self, HC_MAX_NODES);
        } else if (is(key, "end")) {
            trace->end = read_time(self);
        } else if (is(key, "nxcube_trace")) {
            self->version = read_count(self, INT32_MAX);
        } else {
            hc_scanner_skip(self->json);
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
        hc_scanner_fail(self->json, HC_NOT_A_TRACE);
    }
}

hc_timeline *hc_timeline_read(FILE *stream, const char *name, hc_error *error)
{
    hc_timeline *trace = hc_timeline_create();
    reader self = {.trace = trace,
                   .builder = hc_builder_create(trace),
                   .json = hc_scanner_create(stream, name, HC_MAX_TRACE_BYTES, error)};
    read_file(&self);
    if (!hc_scanner_failed(self.json)) {
        refuse_if(&self, hc_builder_finish(self.builder));
    }
    if (hc_scanner_failed(self.json)) {
        hc_timeline_destroy(trace);
        trace = NULL;
    }
    hc_scanner_destroy(self.json);
    hc_builder_destroy(self.builder);
    return trace;
}
