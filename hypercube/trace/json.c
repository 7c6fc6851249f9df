/* The trace-event format, an event a line. A node is a thread, and the host is thread 8192. */
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"
#include "hypercube/trace/format.h"
#include "hypercube/trace/put.h"

/* Computing between two calls that is shorter than this is left as a gap. */
enum {
    LEAST_COMPUTING_NANOSECONDS = 2000
};

enum {
    PHASE_OFFSET = sizeof "{\"ph\":\"" - 1
};

/* With its quotes. JSON has no way to say bytes that are not UTF-8. */
static char *quoted(const char *text)
{
    json_t *string = json_string(text);
    if (!string) {
        char *plain = hc_format("%s", text);
        for (char *each = plain; *each; each++) {
            *each = (char)(*each & 0x80 ? '?' : *each);
        }
        string = json_string(plain);
        free(plain);
    }
    char *result = json_dumps(string, JSON_ENCODE_ANY);
    json_decref(string);
    return result;
}

static char *spell(int32_t activity, const char *name, const char *place)
{
    char *title = hc_format("%s%s%s%s", activity == HC_SPAN_WAIT ? "wait in " : "", name,
                            *place ? " at " : "", place);
    char *string = quoted(title);
    char *text = hc_format(",\"cat\":\"%s\",\"name\":%s},\n", hc_activity_name(activity), string);
    free(string);
    free(title);
    return text;
}

static char *spell_ending(hc_ending ending, int32_t status, const char *how)
{
    char *string = quoted(how);
    char *text = hc_format(",\"args\":{\"ending\":\"%s\",\"status\":%d,\"how\":%s}",
                           hc_ending_names[ending], status, string);
    free(string);
    return text;
}

static inline char *put_event(char *at, char phase, int32_t address, int64_t time)
{
    char *end = PUT(at, "{\"ph\":\"?\",\"pid\":0,\"tid\":");
    at[PHASE_OFFSET] = phase;
    return put_microseconds(PUT(put_small(end, (uint32_t)address), ",\"ts\":"), time);
}

static char *introduce(char *at, int32_t address)
{
    at = PUT(put_event(at, 'M', address, 0), ",\"name\":\"thread_name\",\"args\":{\"name\":\"");
    return PUT(put_node_name(at, address), "\"}},\n");
}

static char *put_network(char *at, const hc_topology *topology, hc_switching_kind switching)
{
    at = stpcpy(PUT(at, "\"topology\":\""), hc_topology_names[topology->kind]);
    at = PUT(stpcpy(PUT(at, "\",\"switching\":\""), hc_switching_names[switching]), "\"");
    if (topology->shape.rows) {
        at = put_whole(PUT(at, ",\"rows\":"), topology->shape.rows);
        at = put_whole(PUT(at, ",\"columns\":"), topology->shape.columns);
    }
    return at;
}

static char *network(char *at, const hc_topology *topology, hc_switching_kind switching)
{
    at = PUT(at, "{\"ph\":\"M\",\"pid\":0,\"name\":\"network\",\"args\":{");
    return PUT(put_network(at, topology, switching), "}},\n");
}

/* Not B and E. Perfetto puts a B after an X of the same time, and so inside the first span. */
static char *enter(char *at, int32_t address, const hc_label *label, int64_t time)
{
    return put_label(put_event(at, 'i', address, time), label);
}

static inline char *put_extent(char *at, int32_t address, int64_t begin, int64_t end)
{
    return put_microseconds(PUT(put_event(at, 'X', address, begin), ",\"dur\":"), end - begin);
}

static char *leave(char *at, int32_t address, const hc_label *label, const hc_label *ending,
                   int64_t begin, int64_t end)
{
    at = put_extent(at, address, begin, end);
    return put_label(ending ? put_label(at, ending) : at, label);
}

static char *span(char *at, int32_t address, const hc_label *label, int64_t begin, int64_t end)
{
    if (label->activity == HC_SPAN_HANDLER ||
        (label->activity == HC_LABEL_COMPUTING && end - begin < LEAST_COMPUTING_NANOSECONDS)) {
        return at;
    }
    return put_label(put_extent(at, address, begin, end), label);
}

static inline char *put_flow(char *at, char phase, int32_t address, int64_t id, int64_t time)
{
    at = put_whole(PUT(put_event(at, phase, address, time), ",\"id\":"), id);
    return PUT(at, ",\"cat\":\"message\",\"name\":\"message\"},\n");
}

static char *sent(char *at, const hc_flight *flight, int64_t time)
{
    return put_flow(at, 's', flight->message->send->record.node, flight->id, time);
}

static inline char *put_envelope(char *at, int32_t from, int32_t type, int32_t bytes)
{
    at = put_small(PUT(at, "\",\"args\":{\"from\":"), (uint32_t)from);
    at = put_whole(PUT(at, ",\"type\":"), type);
    return put_whole(PUT(at, ",\"bytes\":"), bytes);
}

static char *put_waits(char *at, const hc_flight *flight)
{
    at = PUT(at, ",\"waits\":[");
    for (size_t i = 0; i < flight->wait_count; i++) {
        const hc_flight_delay *wait = &flight->waits[i];
        at = hc_step_write(flight->topology, PUT(i ? PUT(at, ",") : at, "{\"for\":\""), wait->step);
        at = put_microseconds(PUT(at, "\",\"ts\":"), wait->begin);
        at = PUT(put_microseconds(PUT(at, ",\"dur\":"), wait->end - wait->begin), "}");
    }
    return PUT(at, "]");
}

static char *put_circuit(char *at, const hc_message *message, int64_t time)
{
    const hc_circuit *circuit = &message->transfer.circuit;
    int64_t released = hc_nanoseconds(circuit->established + circuit->hold);
    at =
        put_microseconds(PUT(at, ",\"circuit\":"), released - hc_nanoseconds(circuit->established));
    if (released < time) {
        at = put_microseconds(PUT(at, ",\"latency\":"), time - released);
    }
    if (message->transfer.set_out < circuit->established) {
        at = put_microseconds(PUT(at, ",\"set_out\":"), hc_nanoseconds(message->transfer.set_out));
        at = put_microseconds(PUT(at, ",\"left\":"), hc_nanoseconds(message->transfer.left));
    }
    if (message->held_until) {
        at = put_microseconds(PUT(at, ",\"granted\":"), hc_nanoseconds(message->held_until));
    }
    return at;
}

/* The end of a flow joins the next event of its thread, which is the one that describes it. */
static char *landed(char *at, const hc_flight *flight, int64_t time)
{
    const hc_message *message = flight->message;
    int32_t to = message->transfer.to;
    at = message->has_data ? put_flow(at, 'f', to, flight->id, time) : at;
    at = put_event(at, 'i', to, time);
    at = message->has_data
             ? PUT(at, ",\"name\":\"arrived")
             : PUT(put_whole(PUT(at, ",\"id\":"), flight->id), ",\"name\":\"undelivered");
    const hc_record *send = &message->send->record;
    at = put_envelope(at, send->node, send->type, message->transfer.bytes);
    at = hc_route_write(flight->topology, PUT(at, ",\"route\":\""), message->transfer.from, to);
    at = put_microseconds(PUT(at, "\",\"flight\":"), time - hc_nanoseconds(send->time));
    at = message->has_data ? put_circuit(at, message, time) : at;
    return PUT(flight->wait_count ? put_waits(at, flight) : at, "}},\n");
}

static char *sequel(char *at, const hc_sequel *it)
{
    at = put_event(at, 'i', it->to, hc_nanoseconds(it->time));
    at = PUT(put_whole(PUT(at, ",\"id\":"), it->id), ",\"name\":\"");
    if (it->fate == HC_FATE_RECEIVED) {
        return PUT(at, "received\"},\n");
    }
    at = put_envelope(stpcpy(at, hc_sequel_name(it)), it->from, it->type, it->bytes);
    if (it->fate >= HC_FATE_LOST) {
        at = PUT(stpcpy(PUT(at, ",\"cause\":\""), hc_loss_names[it->fate - HC_FATE_LOST]), "\"");
    }
    return PUT(at, "}},\n");
}

static char *notice(char *at, int32_t address, const char *event, int32_t node, int64_t time)
{
    at = PUT(put_event(at, 'i', address, time), ",\"name\":\"notice\",\"args\":{\"event\":\"");
    return PUT(put_whole(PUT(stpcpy(at, event), "\",\"node\":"), node), "}},\n");
}

/* A viewer passes over metadata that it does not know. */
static void hide(char *at, const char *end)
{
    static const char NO_TIME[] = ",\"dur\":0,";
    for (char *next; (next = memchr(at, '\n', (size_t)(end - at))); at = next + 1) {
        if (at[PHASE_OFFSET] == 'i' ||
            (at[PHASE_OFFSET] == 'X' &&
             memmem(at, (size_t)(next - at), NO_TIME, sizeof NO_TIME - 1))) {
            at[PHASE_OFFSET] = 'M';
        }
    }
}

/* A member and its comma, or nothing. The caller frees it. */
static char *spell_lines(const hc_trace_summary *summary)
{
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    for (size_t i = 0; i < summary->line_count; i++) {
        const hc_hot_line *line = &summary->lines[i];
        char *place = quoted(line->place);
        fprintf(stream,
                "%s{\"at\":%s,\"misses\":%" PRId64 ",\"stalled\":%" PRId64
                ".%03d,\"pipelined\":%" PRId64 "}%s,\n",
                i ? "" : "\"lines\":[\n", place, line->use.misses, line->stalled / 1000,
                (int)(line->stalled % 1000), line->use.pipelined_passes,
                i + 1 < summary->line_count ? "" : "]");
        free(place);
    }
    fclose(stream);
    return text;
}

static char *tail(const hc_trace_summary *summary)
{
    char *command = quoted(summary->command);
    char *machine = quoted(summary->machine);
    char *profile = quoted(summary->profile);
    char *account = quoted(summary->account);
    char *lines = spell_lines(summary);
    char wiring[256];
    char *at = put_network(wiring, summary->topology, summary->switching);
    at = put_whole(PUT(at, ",\"short_limit\":"), summary->short_limit);
    *at = '\0';
    if (summary->link_share > 0) {
        sprintf(at, ",\"link_share\":%.6f", summary->link_share);
    }
    char *text = hc_format(
        "{\"ph\":\"M\",\"pid\":0,\"name\":\"process_name\",\"args\":{\"name\":%s}}\n],\n"
        "\"otherData\":{\"nxcube_trace\":%d,\"model_revision\":%d,\"command\":%s,\"seed\":\"%s\","
        "\"machine\":%s,\"nodes\":%d,%s,\"status\":%d,\"outcome\":\"%s\",\"end\":%" PRId64
        ".%03d,\n"
        "%s\"account\":%s,\n\"profile\":%s}}\n",
        machine, HC_TRACE_VERSION, HC_MODEL_REVISION, command, summary->seed, machine,
        summary->nodes, wiring, summary->status, summary->outcome, summary->end / 1000,
        (int)(summary->end % 1000), lines, account, profile);
    free(lines);
    free(account);
    free(profile);
    free(machine);
    free(command);
    return text;
}

const hc_trace_format hc_json_format = {
    .suffix = ".json",
    .head = "{\"traceEvents\":[\n",
    .spell = spell,
    .spell_ending = spell_ending,
    .network = network,
    .introduce = introduce,
    .enter = enter,
    .leave = leave,
    .span = span,
    .sent = sent,
    .landed = landed,
    .sequel = sequel,
    .notice = notice,
    .hide = hide,
    .tail = tail,
};
