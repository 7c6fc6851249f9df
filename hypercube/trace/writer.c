/* Everything is written when a message is sent or arrives, or at the end. Those moments come in
 * the same order in every layout, so the file is the same too. */
#include "hypercube/trace/writer.h"

#include <argz.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/describe/describe.h"
#include "hypercube/describe/standing.h"
#include "hypercube/support/memory.h"
#include "hypercube/trace/hot_lines.h"
#include "hypercube/trace/labels.h"
#include "hypercube/trace/track.h"

/* One sender's messages by serial number, from the oldest that may have yet to be received. Those
 * of `all` that have no message are over. */
typedef struct {
    hc_flight *all;
    size_t count;
    size_t capacity;
    uint64_t first_serial;
} flight_list;

/* Receives of different nodes change places with the layout. So what became of a node's messages
 * waits here until another reaches it. */
typedef struct {
    hc_sequel *all;
    size_t count;
    size_t capacity;
} sequel_list;

typedef struct {
    hc_track track;
    sequel_list sequels;
    hc_crowd landings;
    hc_crowd sequels_written;
    flight_list flights;
    hc_line_reports lines;
    hc_executable *program;
    bool introduced;
} traced_node;

struct hc_trace_writer {
    hc_trace_sink sink;
    hc_labels labels;
    hc_hot_lines lines;
    const hc_run_config *config;
    const hc_topology *topology; /* of the latest message */
    bool is_whole;
    int64_t messages;
    hc_time latest;
    traced_node nodes[HC_HOST + 1];
};

static const char NO_CALL[HC_CALL_NAME_BYTES];

static void introduce(hc_trace_writer *self, int32_t address)
{
    if (!self->nodes[address].introduced) {
        self->nodes[address].introduced = true;
        hc_sink_advance(&self->sink, self->sink.format->introduce(self->sink.cursor, address));
    }
}

static void on_start(void *context, const hc_record *start, hc_executable *program)
{
    hc_trace_writer *self = context;
    traced_node *node = &self->nodes[start->node];
    introduce(self, start->node);
    node->program = program;
    node->track.has_program = true;
    const hc_label *label = hc_labels_find(&self->labels, HC_LABEL_PROGRAM, NO_CALL, program, 0);
    hc_track_add(&node->track, &self->sink, (hc_track_span){start->time, start->time, label});
}

static void on_request(void *context, const hc_record *request, const char *payload)
{
    hc_trace_writer *self = context;
    if (request->kind == HC_EXIT) {
        traced_node *node = &self->nodes[request->node];
        int32_t status = request->type == HC_EXITED ? (int32_t)(request->value & 0xFF) : 0;
        hc_track_end(&node->track, &self->sink, request->time,
                     hc_labels_ending(&self->labels, (hc_ending)request->type, status,
                                      hc_describe_ending(request, payload, node->program)));
        hc_line_reports_settle(&node->lines, request->time, true);
    }
}

static void on_spent(void *context, const hc_record *span, const char *call, hc_time end)
{
    hc_trace_writer *self = context;
    traced_node *node = &self->nodes[span->node];
    bool waits = span->kind == HC_BLOCK;
    int32_t activity = waits ? HC_SPAN_WAIT : span->type;
    /* A wild pointer in a packed node can leave anything in a record. */
    if (activity >= 0 && activity <= HC_SPAN_RETURN) {
        const hc_label *label =
            hc_labels_find(&self->labels, activity, call, node->program, span->site);
        hc_track_add(&node->track, &self->sink,
                     (hc_track_span){waits ? span->time : span->value, end, label});
    } else if (activity == HC_SPAN_LINE && node->track.has_program) {
        hc_hot_lines_hear(&self->lines, &node->lines, node->program, span, call);
    }
}

static void make_room(flight_list *self)
{
    size_t over = 0;
    while (over < self->count && !self->all[over].message) {
        over++;
    }
    if (over > self->count / 2) {
        self->count -= over;
        self->first_serial += over;
        memmove(self->all, self->all + over, self->count * sizeof *self->all);
    } else {
        self->capacity = 2 * self->capacity + 8;
        self->all = hc_reallocate(self->all, self->capacity, sizeof *self->all);
    }
}

static hc_flight *flight_of(const hc_trace_writer *self, const hc_message *message)
{
    const flight_list *flights = &self->nodes[message->send->record.node].flights;
    return &flights->all[message->serial - flights->first_serial];
}

static hc_switching_kind switching_of(const hc_trace_writer *self)
{
    return (hc_switching_kind)self->config->engine.machine.switching;
}

static void introduce_network(hc_trace_writer *self, const hc_topology *topology)
{
    self->topology = topology;
    if (topology->kind != HC_HYPERCUBE || switching_of(self) != HC_CIRCUIT) {
        hc_sink_advance(&self->sink, self->sink.format->network(self->sink.cursor, topology,
                                                                switching_of(self)));
    }
}

static hc_flight *add_flight(flight_list *flights)
{
    if (flights->count == flights->capacity) {
        make_room(flights);
    }
    return &flights->all[flights->count++];
}

static void on_sent(void *context, const hc_message *message, hc_time now)
{
    hc_trace_writer *self = context;
    int32_t sender = message->send->record.node;
    hc_flight *flight = add_flight(&self->nodes[sender].flights);
    self->latest = now;
    introduce(self, message->injected ? message->transfer.to : sender);
    if (message->injected) {
        *flight = (hc_flight){0};
        return;
    }
    const hc_topology *topology = hc_network_topology(message->transfer.network);
    if (topology != self->topology) {
        introduce_network(self, topology);
    }
    introduce(self, message->transfer.to);
    hc_track_write(&self->nodes[sender].track, &self->sink, sender, now);
    hc_line_reports_settle(&self->nodes[sender].lines, now, false);
    *flight = (hc_flight){.message = message, .topology = topology, .id = ++self->messages};
    hc_sink_advance(&self->sink,
                    self->sink.format->sent(self->sink.cursor, flight, hc_nanoseconds(now)));
}

static void on_waited(void *context, const hc_message *message, hc_time now)
{
    hc_flight *flight = flight_of(context, message);
    const hc_circuit *circuit = &message->transfer.circuit;
    hc_flight_delay wait = {circuit->claiming, hc_nanoseconds(circuit->waiting_since),
                            hc_nanoseconds(now)};
    if (wait.end > wait.begin) {
        flight->waits = hc_reallocate(flight->waits, flight->wait_count + 1, sizeof wait);
        flight->waits[flight->wait_count++] = wait;
    }
}

static void land(hc_trace_writer *self, hc_flight *flight, hc_time now)
{
    int64_t time = hc_nanoseconds(now);
    hc_sink_advance_in(&self->sink, &self->nodes[flight->message->transfer.to].landings, time,
                       self->sink.format->landed(self->sink.cursor, flight, time));
    if (flight->waits) {
        free(flight->waits);
    }
}

static hc_sequel sequel_of(const hc_flight *flight, hc_message_fate unless_lost, hc_time now)
{
    const hc_message *message = flight->message;
    return (hc_sequel){.id = flight->id,
                       .time = now,
                       .fate = message->discarded ? (hc_message_fate)(HC_FATE_LOST + message->loss)
                                                  : unless_lost,
                       .is_dropped = flight->is_dropped,
                       .from = message->send->record.node,
                       .to = message->transfer.to,
                       .type = message->send->record.type,
                       .bytes = message->transfer.bytes};
}

static void write_sequel(hc_trace_writer *self, hc_sequel sequel)
{
    hc_sink_advance_in(&self->sink, &self->nodes[sequel.to].sequels_written,
                       hc_nanoseconds(sequel.time),
                       self->sink.format->sequel(self->sink.cursor, &sequel));
}

/* Writes what a node did before `time`. */
static void catch_up(hc_trace_writer *self, int32_t address, hc_time time)
{
    hc_track_write(&self->nodes[address].track, &self->sink, address, time);
    sequel_list *sequels = &self->nodes[address].sequels;
    size_t done = 0;
    for (; done < sequels->count && sequels->all[done].time < time; done++) {
        write_sequel(self, sequels->all[done]);
    }
    if (done && (sequels->count -= done)) {
        memmove(sequels->all, sequels->all + done, sequels->count * sizeof *sequels->all);
    }
}

static void write_notice(hc_trace_writer *self, const hc_message *message, int64_t time)
{
    int32_t words[2];
    memcpy(words, message->send->payload, sizeof words);
    int32_t to = message->transfer.to;
    hc_sink_advance_in(&self->sink, &self->nodes[to].landings, time,
                       self->sink.format->notice(self->sink.cursor, to,
                                                 hc_event_names[words[0] - 1], words[1], time));
}

static void on_arrived(void *context, const hc_message *message, hc_time now)
{
    hc_trace_writer *self = context;
    catch_up(self, message->transfer.to, now);
    hc_line_reports_settle(&self->nodes[message->transfer.to].lines, now, false);
    if (message->injected) {
        write_notice(self, message, hc_nanoseconds(now));
    } else {
        land(self, flight_of(self, message), now);
    }
    self->latest = now;
}

static void on_dropped(void *context, const hc_message *message, hc_time now)
{
    hc_trace_writer *self = context;
    if (!message->injected) {
        hc_flight *flight = flight_of(self, message);
        flight->is_dropped = true;
        catch_up(self, message->transfer.to, now);
        write_sequel(self, sequel_of(flight, HC_FATE_LOST, now));
        self->latest = now;
    }
}

static void on_retired(void *context, const hc_message *message, hc_time now)
{
    hc_trace_writer *self = context;
    if (message->injected) {
        return;
    }
    hc_flight *flight = flight_of(self, message);
    if (message->discarded ? !flight->is_dropped : now > message->arrived_at) {
        sequel_list *sequels = &self->nodes[message->transfer.to].sequels;
        if (sequels->count == sequels->capacity) {
            sequels->capacity = 2 * sequels->capacity + 8;
            sequels->all = hc_reallocate(sequels->all, sequels->capacity, sizeof *sequels->all);
        }
        sequels->all[sequels->count++] = sequel_of(flight, HC_FATE_RECEIVED, now);
    }
    flight->message = NULL;
}

static const hc_trace_format *format_of(const char *path)
{
    static const hc_trace_format *const formats[] = {&hc_json_format, &hc_paje_format};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(suffix, formats[i]->suffix) == 0) {
            return formats[i];
        }
    }
    return NULL;
}

static void close_node(hc_trace_writer *self, const hc_node_result *row, hc_time end)
{
    traced_node *node = &self->nodes[row->address];
    if (node->track.has_program) {
        hc_track_end(&node->track, &self->sink, end,
                     hc_labels_ending(&self->labels, HC_UNFINISHED, 0, hc_describe_node(row, end)));
    }
    hc_line_reports_settle(&node->lines, end, true);
}

static void close_flights(hc_trace_writer *self, const flight_list *flights)
{
    for (size_t i = 0; i < flights->count; i++) {
        hc_flight *flight = &flights->all[i];
        if (flight->message && !flight->message->has_data) {
            land(self, flight, self->latest);
        } else if (flight->message && !flight->is_dropped) {
            write_sequel(self, sequel_of(flight, HC_FATE_UNRECEIVED, self->latest));
        }
    }
}

static void take_line(void *stream, hc_line_kind kind, const char *text)
{
    if (kind != HC_LINE_PLAIN) {
        fprintf(stream, "%s%s\n",
                kind == HC_LINE_DETAIL    ? "  "
                : kind == HC_LINE_WARNING ? "warning: "
                                          : "",
                text);
    }
}

/* All of it, whatever the terminal has been told by now. The caller frees it. */
static char *account_of(hc_run_config config, hc_result result)
{
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    config.quiet = false;
    result.failures_noted = 0;
    hc_describe_result(&(hc_reader){take_line, stream}, &config, &result);
    fclose(stream);
    return text;
}

/* The first program's name and arguments. The caller frees it. */
static char *command_of(const hc_load *load)
{
    size_t bytes = load->command_bytes;
    char *text = memcpy(hc_allocate(bytes, 1), load->command, bytes);
    argz_stringify(text, bytes, ' ');
    return text;
}

static double link_share_of(const hc_machine *machine)
{
    bool is_shared = machine->switching == HC_WORMHOLE && machine->link_beta;
    return is_shared ? (double)machine->link_beta / (double)hc_machine_beta(machine) : 0;
}

static void write_tail(hc_trace_writer *self, const hc_result *result)
{
    static const char *const outcomes[] = {[HC_GOING] = "interrupted",
                                           [HC_FINISHED] = "finished",
                                           [HC_DEADLOCKED] = "deadlocked",
                                           [HC_OUT_OF_TIME] = "out of time",
                                           [HC_OUT_OF_BUFFERS] = "out of buffers"};
    const hc_run_config *config = self->config;
    const hc_disturbance *disturbance = &config->engine.disturbance;
    hc_time end = result->end;
    char *command = command_of(config->loads);
    char *account = account_of(*config, *result);
    char *seed = hc_format("%" PRIu64, disturbance->seed);
    char *profile = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&profile, &bytes);
    hc_profile_write(config->profile, stream);
    fclose(stream);
    size_t line_count = 0;
    const hc_hot_line *lines = hc_hot_lines_list(&self->lines, &line_count);
    char *tail = self->sink.format->tail(
        &(hc_trace_summary){.command = command,
                            .seed = disturbance->speed_spread > 0 ? seed : "",
                            .machine = hc_profile_name(config->profile),
                            .profile = profile,
                            .nodes = result->nodes,
                            .topology = &result->topology,
                            .switching = switching_of(self),
                            .short_limit = config->engine.machine.short_limit_bytes,
                            .link_share = link_share_of(&config->engine.machine),
                            .status = (int)result->status,
                            .outcome = outcomes[result->outcome],
                            .account = account,
                            .end = hc_nanoseconds(end),
                            .last = hc_nanoseconds(self->latest),
                            .lines = lines,
                            .line_count = line_count});
    hc_sink_finish(&self->sink, tail);
    free(tail);
    free(profile);
    free(seed);
    free(account);
    free(command);
}

static void on_finish(void *context, const hc_result *result)
{
    hc_trace_writer *self = context;
    for (size_t i = 0; i < result->row_count; i++) {
        close_node(self, &result->rows[i], result->end);
    }
    for (int32_t address = 0; address <= HC_HOST; address++) {
        catch_up(self, address, INT64_MAX);
    }
    self->latest = hc_later(self->latest, result->end);
    for (int32_t address = 0; address <= HC_HOST; address++) {
        close_flights(self, &self->nodes[address].flights);
    }
    write_tail(self, result);
    self->is_whole = true;
}

hc_trace_writer *hc_trace_writer_open(hc_run_config *config, const char *path, hc_error *error)
{
    static const char computing[HC_CALL_NAME_BYTES] = "computing";
    hc_trace_writer *self = hc_allocate(1, sizeof *self);
    hc_trace_sink *sink = &self->sink;
    if (!(sink->format = format_of(path)) || !hc_result_file_open(&sink->file, path)) {
        hc_error_set(error, "--trace %s: %s", path,
                     sink->format ? strerror(errno) : "the name must end in .json or .paje");
        free(self);
        return NULL;
    }
    self->config = config;
    self->labels.format = sink->format;
    sink->computing = hc_labels_find(&self->labels, HC_LABEL_COMPUTING, computing, NULL, 0);
    sink->poll_gap = hc_poll_gap(&config->engine.machine);
    sink->buffer = sink->buffers[0];
    sink->cursor = stpcpy(sink->buffer, sink->format->head);
    config->observer = (hc_run_observer){.messages = {.context = self,
                                                      .sent = on_sent,
                                                      .waited = on_waited,
                                                      .arrived = on_arrived,
                                                      .dropped = on_dropped,
                                                      .retired = on_retired,
                                                      .spent = on_spent},
                                         .started = on_start,
                                         .heard = on_request,
                                         .finished = on_finish};
    return self;
}

bool hc_trace_writer_close(hc_trace_writer *self)
{
    errno = self->sink.error_number;
    if (self->is_whole && !errno) {
        return hc_result_file_close(&self->sink.file);
    }
    hc_result_file_abandon(&self->sink.file);
    return false;
}
