/* Everything is written when a message is sent or arrives, or at the end. Those moments come in
 * the same order in every layout, so the file is the same too. */
#include "apps/nxrun/trace/trace.h"

#include <argz.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxrun/trace/flights.h"
#include "apps/nxrun/trace/labels.h"
#include "apps/nxrun/trace/lane.h"
#include "hypercube/support/memory.h"

typedef struct {
    nxrun_lane lane;
    nxrun_flights flights;
    nxrun_program *program;
    bool introduced;
} traced_node;

struct nxrun_trace {
    nxrun_pen pen;
    nxrun_labels *labels;
    hc_observer observer;
    nxrun_witness witness;
    const hc_topology *topology;
    int64_t messages;
    hc_time latest;
    traced_node nodes[HC_HOST + 1];
};

static const char NO_CALL[HC_CALL_NAME_BYTES];

static char *cursor(const nxrun_trace *self)
{
    return nxrun_spool_cursor(self->pen.spool);
}

static void advance(const nxrun_trace *self, char *at)
{
    nxrun_spool_advance(self->pen.spool, at);
}

static void introduce(nxrun_trace *self, int32_t address)
{
    if (!self->nodes[address].introduced) {
        self->nodes[address].introduced = true;
        advance(self, self->pen.format->introduce(cursor(self), address));
    }
}

static void on_start(void *context, const hc_record *start, nxrun_program *program)
{
    nxrun_trace *self = context;
    traced_node *node = &self->nodes[start->node];
    introduce(self, start->node);
    node->program = program;
    node->lane.has_program = true;
    const nxrun_label *label = nxrun_labels_find(self->labels, NXRUN_PROGRAM, NO_CALL, program, 0);
    nxrun_lane_add(&node->lane, &self->pen, (nxrun_span){start->time, start->time, label});
}

static void on_request(void *context, const hc_record *request, const char *payload)
{
    (void)payload;
    nxrun_trace *self = context;
    if (request->kind == HC_EXIT) {
        nxrun_lane_end(&self->nodes[request->node].lane, &self->pen, request->time);
    }
}

static void on_spent(void *context, const hc_record *span, const char *call, hc_time end)
{
    nxrun_trace *self = context;
    traced_node *node = &self->nodes[span->node];
    bool waits = span->kind == HC_BLOCK;
    int32_t activity = waits ? HC_SPAN_WAIT : span->type;
    /* A wild pointer in a packed node can leave anything in a record. */
    if (activity >= 0 && activity <= HC_SPAN_RETURN) {
        const nxrun_label *label =
            nxrun_labels_find(self->labels, activity, call, node->program, span->site);
        nxrun_lane_add(&node->lane, &self->pen,
                       (nxrun_span){waits ? span->time : span->value, end, label});
    }
}

static nxrun_flight *flight_of(const nxrun_trace *self, const hc_message *message)
{
    return nxrun_flights_find(&self->nodes[message->send->record.node].flights, message);
}

static void on_sent(void *context, const hc_message *message, hc_time now)
{
    nxrun_trace *self = context;
    int32_t sender = message->send->record.node;
    introduce(self, sender);
    introduce(self, message->transfer.to);
    nxrun_lane_write(&self->nodes[sender].lane, &self->pen, sender, now);
    nxrun_flight *flight =
        nxrun_flights_add(&self->nodes[sender].flights, message, ++self->messages);
    flight->topology = self->topology;
    advance(self, self->pen.format->sent(cursor(self), flight, nxrun_nanoseconds(now)));
    self->latest = now;
}

static void on_waited(void *context, const hc_message *message, hc_time now)
{
    nxrun_flight_wait(flight_of(context, message), now);
}

static void land(nxrun_trace *self, nxrun_flight *flight, hc_time now)
{
    advance(self, self->pen.format->landed(cursor(self), flight, nxrun_nanoseconds(now)));
    nxrun_flight_land(flight);
    self->latest = now;
}

static void on_arrived(void *context, const hc_message *message, hc_time now)
{
    nxrun_trace *self = context;
    int32_t receiver = message->transfer.to;
    nxrun_lane_write(&self->nodes[receiver].lane, &self->pen, receiver, now);
    land(self, flight_of(self, message), now);
}

static void on_dropped(void *context, const hc_message *message, hc_time now)
{
    nxrun_trace *self = context;
    advance(self, self->pen.format->dropped(cursor(self), message, nxrun_nanoseconds(now)));
    self->latest = now;
}

static const nxrun_trace_format *format_of(const char *path)
{
    static const nxrun_trace_format *const formats[] = {&nxrun_json_format, &nxrun_paje_format};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(suffix, formats[i]->suffix) == 0) {
            return formats[i];
        }
    }
    return NULL;
}

nxrun_trace *nxrun_trace_open(nxrun_options *options, hc_error *error)
{
    static const char computing[HC_CALL_NAME_BYTES] = "computing";
    static const nxrun_label ended = {.activity = NXRUN_ENDED};
    const nxrun_trace_format *format = format_of(options->trace);
    nxrun_spool *spool = format ? nxrun_spool_open(options->trace) : NULL;
    if (!spool) {
        hc_error_set(error, "--trace %s: %s", options->trace,
                     format ? strerror(errno) : "the name must end in .json or .paje");
        return NULL;
    }
    nxrun_trace *self = hc_allocate(1, sizeof *self);
    self->topology = hc_machine_topology(&options->engine.machine);
    self->labels = nxrun_labels_create(format);
    self->pen = (nxrun_pen){format, spool,
                            nxrun_labels_find(self->labels, NXRUN_COMPUTING, computing, NULL, 0),
                            &ended, hc_poll_gap(&options->engine.machine)};
    self->observer = (hc_observer){.context = self,
                                   .sent = on_sent,
                                   .waited = on_waited,
                                   .arrived = on_arrived,
                                   .dropped = on_dropped,
                                   .spent = on_spent};
    self->witness = (nxrun_witness){self, on_start, on_request, NULL};
    options->engine.observer = &self->observer;
    options->witness = &self->witness;
    options->setup.tracing = true;
    nxrun_spool_put(spool, format->head);
    return self;
}

static void close_node(nxrun_trace *self, int32_t address, hc_time end)
{
    traced_node *node = &self->nodes[address];
    if (node->lane.has_program) {
        nxrun_lane_end(&node->lane, &self->pen, end);
    }
    nxrun_lane_write(&node->lane, &self->pen, address, INT64_MAX);
    for (size_t i = 0; i < node->flights.count; i++) {
        if (node->flights.all[i].message) {
            land(self, &node->flights.all[i], hc_later(self->latest, end));
        }
    }
}

/* The first program's name and arguments. The caller frees it. */
static char *command_of(const nxrun_load *load)
{
    size_t path_bytes = strlen(load->command) + 1;
    size_t bytes = load->command_bytes - path_bytes;
    char *text = memcpy(hc_allocate(bytes, 1), load->command + path_bytes, bytes);
    argz_stringify(text, bytes, ' ');
    return text;
}

static void write_tail(const nxrun_trace *self, const nxrun_run *run, nxrun_status status)
{
    static const char *const outcomes[] = {[HC_GOING] = "interrupted",
                                           [HC_FINISHED] = "finished",
                                           [HC_DEADLOCKED] = "deadlocked",
                                           [HC_OUT_OF_TIME] = "out of time",
                                           [HC_OUT_OF_BUFFERS] = "out of buffers"};
    const nxrun_options *options = run->options;
    const hc_disturbance *disturbance = &options->engine.disturbance;
    hc_time end = hc_engine_end(run->engine);
    char *command = command_of(options->loads);
    char *seed = hc_format("%" PRIu64, disturbance->seed);
    char *profile = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&profile, &bytes);
    hc_profile_write(options->profile, stream);
    fclose(stream);
    char *tail = self->pen.format->tail(
        &(nxrun_trace_summary){.command = command,
                               .seed = disturbance->speed_spread > 0 ? seed : "",
                               .machine = hc_profile_name(options->profile),
                               .profile = profile,
                               .nodes = hc_engine_nodes(run->engine),
                               .status = (int)status,
                               .outcome = outcomes[run->outcome],
                               .end = nxrun_nanoseconds(end),
                               .last = nxrun_nanoseconds(hc_later(self->latest, end))});
    nxrun_spool_put(self->pen.spool, tail);
    free(tail);
    free(profile);
    free(seed);
    free(command);
}

bool nxrun_trace_close(nxrun_trace *self, const nxrun_run *run, nxrun_status status)
{
    for (int32_t address = 0; address <= HC_HOST; address++) {
        close_node(self, address, hc_engine_end(run->engine));
    }
    write_tail(self, run, status);
    return nxrun_spool_close(self->pen.spool, true);
}

void nxrun_trace_discard(nxrun_trace *self)
{
    if (self) {
        nxrun_spool_close(self->pen.spool, false);
    }
}
