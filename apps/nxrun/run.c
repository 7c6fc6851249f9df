#include "apps/nxrun/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxrun/loads.h"
#include "apps/nxrun/status.h"
#include "hypercube/support/memory.h"

/* Failures wait this long for others like them, since the rest of the nodes may never end. */
enum {
    FAILURE_DELAY_SECONDS = 2
};

static void note_isolation(nxrun_run *self, nxrun_program *program)
{
    const nxrun_options *options = self->options;
    if (program->obstacle && !program->noted && !options->isolate && !options->quiet) {
        nxrun_console_yield(self->console);
        fprintf(stderr, "nxrun: note: %s uses %s, so %s isolated in a process of its own\n",
                basename(program->path), program->obstacle,
                program->is_host ? "it is" : "each node is");
    }
    program->noted = true;
}

static void on_reply(void *context, const hc_record *reply, const void *payload)
{
    nxrun_run *self = context;
    if (reply->kind == HC_START) {
        nxrun_program *program = nxrun_program_open(payload, &self->breakage);
        self->programs[reply->node] = program;
        note_isolation(self, program);
        nxrun_boards_place(self->boards, reply, program);
        if (self->options->witness) {
            self->options->witness->started(self->options->witness->context, reply, program);
        }
    }
    nxrun_boards_reply(self->boards, reply, payload);
}

static void remark(nxrun_run *self, nxrun_remarks *remarks, const hc_record *request,
                   const char *text)
{
    char *place = nxrun_program_place(self->programs[request->node], request->site);
    nxrun_remarks_add(remarks, request->node, hc_format("%s%s", text, place));
    free(place);
}

/* To be killed by another is no failure, but a node that kills its own cube is giving up. */
static void judge_ending(nxrun_run *self, const hc_record *end, const char *text)
{
    if (end->type == HC_EXITED && (end->value == 0 || end->value == NXRUN_BAD_INPUT)) {
        self->has_refused |= end->value == NXRUN_BAD_INPUT;
        return;
    }
    if (end->type == HC_KILLED && end->peer != end->node) {
        return;
    }
    if (end->type == HC_EXITED) {
        nxrun_remarks_add(&self->failures, end->node,
                          hc_format("exited with status %d", (int)end->value));
    } else if (end->type == HC_KILLED) {
        const hc_account *account = hc_engine_account(self->engine, end->node);
        char *how = hc_format("aborted by %s", account->call);
        remark(self, &self->failures, &account->block, how);
        free(how);
    } else {
        remark(self, &self->failures, end, text);
    }
    self->has_failed = true;
    self->failures_due =
        self->failures_due ? self->failures_due : time(NULL) + FAILURE_DELAY_SECONDS;
}

static void note_polling(nxrun_run *self, const hc_record *notice, const char *call)
{
    char *place = nxrun_program_place(self->programs[notice->node], notice->site);
    nxrun_remarks_add(&self->notes, notice->node,
                      hc_format("%s %s%s, and nobody is left to send; Ctrl-C or --time-limit ends "
                                "the run",
                                notice->type == 1 ? "polls" : "kept polling", call, place));
    free(place);
    if (notice->length == 0) {
        nxrun_console_yield(self->console);
        nxrun_remarks_say(&self->notes, "nxrun: note: ");
    }
}

static void on_request(void *context, const hc_record *request, const char *payload)
{
    nxrun_run *self = context;
    if (self->options->witness) {
        self->options->witness->heard(self->options->witness->context, request, payload);
    }
    if (request->kind == HC_OUTPUT) {
        nxrun_console_write(self->console, request->node, request->type, payload,
                            request->payload_bytes);
    } else if (request->kind == HC_WARN) {
        remark(self, &self->warnings, request, payload);
    } else if (request->kind == HC_POLLING && !self->options->quiet) {
        note_polling(self, request, payload);
    } else if (request->kind == HC_EXIT) {
        nxrun_console_show(self->console, request->node);
        nxrun_boards_vacate(self->boards, request->node);
        judge_ending(self, request, payload);
    }
}

static const char *read_input(void *context, int32_t node, size_t room, size_t *bytes)
{
    const nxrun_run *self = context;
    const nxrun_witness *witness = self->options->witness;
    const char *input = nxrun_console_read(self->console, node, room, bytes);
    if (witness && witness->read) {
        witness->read(witness->context, input, *bytes);
    }
    return input;
}

static int64_t seek_input(void *context, int64_t offset, int whence)
{
    (void)context;
    return nxrun_console_seek(offset, whence);
}

static bool can_load(void *context, const char *path, hc_error *error)
{
    (void)context;
    return nxrun_loads_allow(path, error);
}

static bool go_on(nxrun_run *self)
{
    if (self->failures_due && time(NULL) >= self->failures_due) {
        nxrun_console_yield(self->console);
        nxrun_remarks_say(&self->failures, "nxrun: ");
        self->failures_due = 0;
    }
    return nxrun_console_flush(self->console, &self->breakage) &&
           nxrun_boards_exchange(self->boards, self->engine, &self->breakage);
}

nxrun_run *nxrun_run_perform(const nxrun_options *options, const volatile sig_atomic_t *stop,
                             hc_error *error)
{
    if (!nxrun_loads_resolve(options, error)) {
        return NULL;
    }
    nxrun_run *self = hc_allocate(1, sizeof *self);
    self->options = options;
    self->console = nxrun_console_create();
    self->boards = nxrun_boards_create(options);
    self->engine =
        hc_engine_create(&options->engine, (hc_engine_client){self, on_reply, on_request,
                                                              read_input, can_load, seek_input});
    for (size_t i = 0; i < options->load_count; i++) {
        const nxrun_load *load = &options->loads[i];
        hc_engine_start(self->engine, load->address, load->command, load->command_bytes);
    }
    do {
        self->outcome = hc_engine_advance(self->engine);
    } while (self->outcome == HC_GOING && !*stop && go_on(self));
    if (self->outcome == HC_GOING) {
        hc_engine_interrupt(self->engine);
    }
    if (!self->breakage.text[0]) {
        nxrun_boards_flush_files(self->boards, self->engine, self->outcome == HC_GOING);
    }
    nxrun_boards_destroy(self->boards, self->outcome != HC_GOING);
    self->boards = NULL;
    nxrun_console_show(self->console, HC_ANY);
    nxrun_console_flush(self->console, &self->breakage);
    return self;
}
