#include "hypercube/run/run.h"

#include <time.h>

#include "hypercube/run/agreement.h"
#include "hypercube/run/console.h"
#include "hypercube/run/layout.h"
#include "hypercube/run/loads.h"
#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

/* Failures wait this long for others like them, since the rest of the nodes may never end. */
enum {
    FAILURE_DELAY_SECONDS = 2
};

typedef struct {
    hc_run_config config;
    hc_result *result;
    hc_engine *engine;
    hc_console *console;
    hc_layout *layout;
    hc_remarks pollers;
    time_t failures_due;
    hc_executable *programs[HC_HOST + 1]; /* each node's latest */
} run;

#define OBSERVE(self, what, ...)                                                                   \
    do {                                                                                           \
        const hc_run_observer *observer = &(self)->config.observer;                                \
        if (observer->what) {                                                                      \
            observer->what(observer->messages.context, __VA_ARGS__);                               \
        }                                                                                          \
    } while (0)

static void notify(run *self, hc_notice notice)
{
    hc_console_yield(self->console);
    hc_run_notify(&self->config, notice);
}

HC_APART static void place(run *self, const hc_record *reply, const char *command)
{
    hc_executable *program = hc_executable_open(command, &self->result->breakage);
    self->programs[reply->node] = program;
    bool tells = !program->noted && !self->config.isolate && !self->config.quiet;
    program->noted = true;
    if (tells && program->obstacle) {
        notify(self, (hc_notice){.kind = HC_NOTICE_ISOLATED, .program = program});
    }
    int32_t boards = hc_layout_place(self->layout, reply, program);
    if (tells && boards > self->config.boards) {
        notify(self, (hc_notice){.kind = HC_NOTICE_SPREAD, .program = program, .boards = boards});
    }
    OBSERVE(self, started, reply, program);
}

HC_FLAT static void on_reply(void *context, const hc_record *reply, const void *payload)
{
    run *self = context;
    if (reply->kind == HC_START) {
        place(self, reply, payload);
    }
    hc_layout_reply(self->layout, reply, payload);
}

/* To be killed by another is no failure, but a node that kills its own cube is giving up. */
static void judge_ending(run *self, hc_record end, const char *text)
{
    if (end.type == HC_EXITED && (end.value == 0 || end.value == HC_STATUS_BAD_INPUT)) {
        self->result->has_refused |= end.value == HC_STATUS_BAD_INPUT;
        return;
    }
    if (end.type == HC_KILLED && end.peer != end.node) {
        hc_agreement_abandon(&self->result->agreement);
        return;
    }
    if (end.type == HC_KILLED) {
        const hc_account *account = hc_engine_account(self->engine, end.node);
        end.site = account->block.site;
        text = account->call;
    }
    hc_remarks_add(&self->result->failures, &end, self->programs[end.node], text);
    self->failures_due =
        self->failures_due ? self->failures_due : time(NULL) + FAILURE_DELAY_SECONDS;
}

static void on_request(void *context, const hc_record *request, const char *payload)
{
    run *self = context;
    OBSERVE(self, heard, request, payload);
    if (request->kind == HC_OUTPUT) {
        hc_console_write(self->console, request->node, request->type, payload,
                         request->payload_bytes);
    } else if (request->kind == HC_WARN && request->flags & HC_GLOBAL) {
        hc_agreement_join(&self->result->agreement, request, self->programs[request->node],
                          payload);
    } else if (request->kind == HC_WARN) {
        hc_remarks_add(request->flags & HC_MISTAKE ? &self->result->mistakes
                                                   : &self->result->warnings,
                       request, self->programs[request->node], payload);
    } else if (request->kind == HC_POLLING && !self->config.quiet) {
        hc_remarks_add(&self->pollers, request, self->programs[request->node], payload);
        if (self->pollers.count == (size_t)request->length) {
            notify(self, (hc_notice){.kind = HC_NOTICE_POLLING, .remarks = self->pollers});
            hc_remarks_clear(&self->pollers);
        }
    } else if (request->kind == HC_EXIT) {
        hc_console_show(self->console, request->node);
        hc_layout_vacate(self->layout, request->node);
        judge_ending(self, *request, payload);
    }
}

static const char *read_input(void *context, int32_t node, size_t room, size_t *bytes)
{
    const run *self = context;
    return hc_console_read(self->console, node, room, bytes);
}

static int64_t seek_input(void *context, int64_t offset, int whence)
{
    FILE *in = ((run *)context)->config.in;
    return fseeko(in, offset, whence) == 0 ? ftello(in) : -1;
}

static bool can_load(void *context, const char *path, uint16_t flags, hc_error *error)
{
    (void)context;
    return hc_loads_allow(path, flags, error);
}

static bool go_on(run *self)
{
    hc_result *result = self->result;
    if (self->failures_due && time(NULL) >= self->failures_due) {
        hc_remarks fresh = {result->failures.all + result->failures_noted,
                            result->failures.count - result->failures_noted};
        notify(self, (hc_notice){.kind = HC_NOTICE_FAILURES, .remarks = fresh});
        result->failures_noted = self->config.notify ? result->failures.count : 0;
        self->failures_due = 0;
    }
    return hc_console_flush(self->console, &result->breakage) &&
           hc_layout_exchange(self->layout, self->engine, &result->breakage);
}

static void start(run *self)
{
    hc_run_config *config = &self->config;
    if (config->interval) {
        config->observer.messages = hc_intervals_start(&self->result->intervals, config->interval);
    }
    config->engine.observer = &config->observer.messages;
    config->setup.machine = config->engine.machine;
    config->setup.time_limit = config->engine.time_limit;
    config->setup.tracing = config->observer.messages.spent != NULL;
    const hc_faults *script = &config->engine.disturbance.faults;
    for (size_t i = 0; i < script->message_count; i++) {
        config->setup.lossy |= script->messages[i].kind == HC_FAULT_DROP;
    }
    config->setup.input_bytes = hc_console_input_bytes(config->in);
    self->console = hc_console_create(config->in, config->out, config->err);
    self->layout = hc_layout_create(config);
    self->engine =
        hc_engine_create(&config->engine, (hc_engine_client){self, on_reply, on_request, read_input,
                                                             can_load, seek_input});
}

static void finish(run *self)
{
    hc_result *result = self->result;
    bool broken_off = result->outcome == HC_GOING;
    if (broken_off) {
        hc_engine_interrupt(self->engine);
    }
    if (!result->breakage.text[0]) {
        hc_layout_flush_files(self->layout, self->engine, broken_off);
    }
    hc_layout_destroy(self->layout, !broken_off);
    hc_console_show(self->console, HC_ANY);
    hc_console_flush(self->console, &result->breakage);
    hc_console_yield(self->console);
    hc_result_complete(result, self->engine);
    for (hc_node_result *row = result->rows; row < result->rows + result->row_count; row++) {
        row->program = self->programs[row->address];
        row->wrote_errors = hc_console_has_complained(self->console, row->address);
    }
    OBSERVE(self, finished, result);
    hc_engine_destroy(self->engine);
}

hc_result *hc_run(const hc_run_config *config, const volatile sig_atomic_t *stop, hc_error *error)
{
    static run self;
    if (self.result) {
        hc_error_set(error, "a process can make only one run");
        return NULL;
    }
    const hc_engine_options *engine = &config->engine;
    hc_error cause;
    if (!hc_shape_check((hc_topology_kind)engine->machine.topology, engine->shape, engine->nodes,
                        &cause)) {
        hc_error_set(error, "--shape: %s", cause.text);
        return NULL;
    }
    hc_load *loads = hc_loads_resolve(config, error);
    if (!loads) {
        return NULL;
    }
    self.config = *config;
    self.result = hc_allocate(1, sizeof *self.result);
    start(&self);
    for (const hc_load *load = loads; load < loads + config->load_count; load++) {
        hc_engine_start(self.engine, load->address, load->command, load->command_bytes);
    }
    do {
        self.result->outcome = hc_engine_advance(self.engine);
    } while (self.result->outcome == HC_GOING && !(stop && *stop) && go_on(&self));
    finish(&self);
    return self.result;
}
