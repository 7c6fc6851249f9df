/* The server: hands units to idle workers, then waits for one message, until nothing is left.
 *
 * It never decides from events whether a worker can work, since events and messages may cross and
 * a restarted server has missed some. An event only makes it call the worker, and a worker answers
 * a call when its node is its own again.
 *
 * Any message may be lost, so it asks again when an answer is overdue. A unit whose assignment or
 * result was lost is handed out anew, as after a crash. */
#include <errno.h>
#include <math.h>
#include <nx.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/result_file.h"
#include "kernels/adaptive/checkpoint.h"
#include "kernels/adaptive/claims.h"
#include "kernels/adaptive/crew.h"
#include "kernels/adaptive/dismissal.h"

/* Each holds a message id, of which NX promises 4,096. */
enum {
    MOST_BUSY_WORKERS = 4000
};

struct adaptive_server {
    const adaptive_application *application;
    const adaptive_options *options;
    adaptive_report *report;
    adaptive_crew crew;
    adaptive_ledger ledger;
    int32_t *users; /* of each block: see claims.h */
    uint64_t fingerprint;
    double checkpoint_due;
    uint64_t saved_operations;
    double alone_since; /* negative while any worker is there */
};

static bool is_sound(const adaptive_server *self)
{
    return self->report->outcome == ADAPTIVE_FINISHED;
}

/* Only the first failure is reported. */
__attribute__((format(printf, 3, 4))) static void
fail(adaptive_server *self, adaptive_outcome outcome, const char *format, ...)
{
    if (is_sound(self)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(self->report->error, sizeof self->report->error, format, arguments);
        va_end(arguments);
        self->report->outcome = outcome;
    }
}

static void fail_for_memory(adaptive_server *self)
{
    fail(self, ADAPTIVE_FAILED, "the server has run out of memory");
}

/* Checkpoints */

static void resume(adaptive_server *self, const char *path)
{
    self->fingerprint = adaptive_fingerprint(self->application);
    if (hc_result_file_is_stdout(path)) {
        fail(self, ADAPTIVE_BAD_CHECKPOINT, "a checkpoint must be a file, not standard output");
        return;
    }
    FILE *stream = NULL;
    if (!hc_result_file_claim(path) || ((stream = fopen(path, "rb")) == NULL && errno != ENOENT)) {
        fail(self, ADAPTIVE_BAD_CHECKPOINT, "cannot keep a checkpoint in %s: %s", path,
             strerror(errno));
    }
    if (stream == NULL) {
        return;
    }
    const char *fault =
        adaptive_checkpoint_read(stream, self->application, self->fingerprint, &self->ledger);
    fclose(stream);
    for (int32_t i = 0; i < self->ledger.count && fault == NULL; i++) {
        fault = adaptive_claim(self->users, self->ledger.units[i]) ? "has units that clash" : NULL;
    }
    if (fault != NULL) {
        fail(self, ADAPTIVE_BAD_CHECKPOINT, "%s %s; name another file, or remove it to start anew",
             path, fault);
        return;
    }
    self->report->resumed = true;
    self->report->restored_operations = self->ledger.operations;
}

static bool write_checkpoint(const adaptive_server *self)
{
    hc_result_file file;
    if (!hc_result_file_open(&file, self->options->checkpoint)) {
        return false;
    }
    adaptive_checkpoint_write(file.stream, self->application, self->fingerprint, &self->ledger);
    /* The data must be on the disk before it takes the name of the last good checkpoint. */
    if (fflush(file.stream) == 0) {
        fsync(fileno(file.stream));
    }
    return hc_result_file_close(&file);
}

static void save(adaptive_server *self)
{
    if (write_checkpoint(self)) {
        self->report->checkpoints++;
    } else {
        fail(self, ADAPTIVE_FAILED, "cannot write the checkpoint %s: %s", self->options->checkpoint,
             strerror(errno));
    }
    self->checkpoint_due = dclock() + self->options->checkpoint_seconds;
    self->saved_operations = self->ledger.operations;
}

/* With no worker left the wait may be long, so what has been done is saved first. */
static void save_if_due(adaptive_server *self, bool deserted)
{
    if (self->options->checkpoint != NULL && is_sound(self) &&
        self->ledger.operations != self->saved_operations &&
        (deserted || dclock() >= self->checkpoint_due)) {
        save(self);
    }
}

/* Units */

/* `offered` is the worker that `get` was given. */
static const char *fault_of(adaptive_server *self, const adaptive_unit *unit, int32_t offered)
{
    int32_t worker = unit->worker;
    if (worker != offered && (worker < 1 || worker >= self->crew.node_count ||
                              self->crew.members[worker].presence != ADAPTIVE_IDLE)) {
        return "its worker is not an idle one";
    }
    const char *fault = unit->steps_done ? "its steps_done is the library's to set"
                                         : adaptive_unit_fault(unit, self->application);
    return fault ? fault : adaptive_claim(self->users, unit);
}

/* Units that came back go first. Null if none can start. */
static adaptive_unit *next_unit(adaptive_server *self, int32_t worker)
{
    if (self->ledger.count > self->crew.busy_count) {
        adaptive_unit *unit = adaptive_ledger_waiting(&self->ledger);
        unit->worker = worker;
        return unit;
    }
    adaptive_unit *unit = adaptive_ledger_add(&self->ledger, self->application->most_unit_blocks);
    if (unit == NULL) {
        fail_for_memory(self);
        return NULL;
    }
    unit->worker = worker;
    if (!self->application->get(self->application->context, self, unit)) {
        adaptive_ledger_remove(&self->ledger, unit);
        return NULL;
    }
    unit->number = ++self->ledger.last_number;
    const char *fault = fault_of(self, unit, worker);
    if (fault != NULL) {
        fail(self, ADAPTIVE_BAD_UNIT, "get gave a bad unit, number %d: %s", unit->number, fault);
        adaptive_ledger_remove(&self->ledger, unit);
        return NULL;
    }
    return unit;
}

static void count_work(adaptive_server *self, uint64_t operations, double busy_seconds)
{
    self->ledger.operations += operations;
    self->report->operations += operations;
    self->report->busy_seconds += busy_seconds;
}

static void finish_unit(adaptive_server *self, adaptive_unit *unit)
{
    if (self->application->put != NULL) {
        self->application->put(self->application->context, self, unit);
    }
    self->report->units++;
    adaptive_release(self->users, unit);
    adaptive_ledger_remove(&self->ledger, unit);
}

static void hand_out_units(adaptive_server *self)
{
    adaptive_crew *crew = &self->crew;
    while (is_sound(self) && crew->idle_count > 0 && crew->busy_count < MOST_BUSY_WORKERS) {
        adaptive_unit *unit = next_unit(self, crew->idle[crew->idle_count - 1]);
        if (unit == NULL) {
            return;
        }
        size_t bytes = adaptive_crew_assign(crew, unit);
        if (bytes == 0) {
            fail_for_memory(self);
        }
        self->report->bytes_out += bytes;
    }
}

/* Messages */

static void call_anew(adaptive_server *self, int32_t worker)
{
    const adaptive_member *member = &self->crew.members[worker];
    if (member->presence == ADAPTIVE_BUSY) {
        member->unit->worker = 0;
        self->report->lost_units++;
    }
    adaptive_crew_call(&self->crew, worker);
}

static void hear_event(adaptive_server *self, const adaptive_event *event)
{
    if (event->node == ADAPTIVE_SERVER) {
        return;
    }
    adaptive_member *member = &self->crew.members[event->node];
    if (member->presence == ADAPTIVE_BUSY && event->kind != NX_EVENT_CRASHED) {
        member->disturbed = true;
        return;
    }
    call_anew(self, event->node);
}

static void hear_result(adaptive_server *self, int32_t worker, const adaptive_result *result)
{
    const adaptive_member *member = &self->crew.members[worker];
    adaptive_crew_time_result(&self->crew, result->stamp);
    if (member->stamp != result->stamp) {
        self->report->ignored_results++;
        return;
    }
    adaptive_unit *unit = member->unit;
    bool finished = result->steps_done == unit->steps;
    if (result->steps_done > unit->steps_done) {
        self->report->bytes_in += adaptive_crew_collect(&self->crew, worker, result);
        self->report->folds += !finished;
        count_work(self, result->operations, result->busy_seconds);
        unit->steps_done = result->steps_done;
    }
    if (finished && !member->disturbed) {
        adaptive_crew_rest(&self->crew, worker);
    } else {
        adaptive_crew_call(&self->crew, worker);
    }
    if (finished) {
        finish_unit(self, unit);
    } else {
        unit->worker = 0;
    }
}

static bool hear(adaptive_server *self)
{
    adaptive_message message;
    if (!adaptive_receive(&message)) {
        fail_for_memory(self);
        return false;
    }
    int32_t sender = (int32_t)message.sender;
    if (message.type == NX_EVENT_TYPE) {
        hear_event(self, message.data);
    } else if (message.type == ADAPTIVE_RESULT_TYPE) {
        hear_result(self, sender, message.data);
    } else if (message.type == ADAPTIVE_READY_TYPE &&
               self->crew.members[sender].stamp == *(const uint64_t *)message.data) {
        adaptive_crew_time_call(&self->crew, self->crew.members[sender].stamp);
        adaptive_crew_rest(&self->crew, sender);
    } else if (message.type == ADAPTIVE_INQUIRY_TYPE &&
               self->crew.members[sender].stamp == *(const uint64_t *)message.data) {
        call_anew(self, sender);
    }
    free(message.data);
    return true;
}

/* The run */

/* A failed server still waits for the units that are out, or their senders might never end. */
static bool is_over(adaptive_server *self)
{
    if (!is_sound(self)) {
        return self->crew.busy_count == 0;
    }
    return self->ledger.count == 0 && next_unit(self, 0) == NULL;
}

/* Whether a message arrives within `seconds`. */
static bool await_message(adaptive_server *self, double seconds)
{
    if (self->crew.reliable) {
        return isinf(seconds) || adaptive_await(seconds);
    }
    double end = dclock() + seconds;
    do {
        double until_due = adaptive_crew_remind(&self->crew);
        if (adaptive_await(until_due < seconds ? until_due : seconds)) {
            return true;
        }
        seconds = end - dclock();
    } while (seconds > 0);
    return false;
}

/* False if the server's patience runs out. */
static bool await_company(adaptive_server *self)
{
    double patience = self->options->patience_seconds;
    if (self->alone_since < 0) {
        self->alone_since = dclock();
    }
    if (await_message(self, self->alone_since + patience - dclock())) {
        return true;
    }
    fail(self, ADAPTIVE_DESERTED,
         "every worker had left by %.3f s and none came back within %g s, so the work is "
         "unfinished%s%s",
         self->alone_since, patience, self->report->checkpoints > 0 ? "; it resumes from " : "",
         self->report->checkpoints > 0 ? self->options->checkpoint : "");
    return false;
}

static void serve_workers(adaptive_server *self)
{
    for (int32_t worker = 1; worker < self->crew.node_count; worker++) {
        adaptive_crew_call(&self->crew, worker);
    }
    while (!is_over(self)) {
        bool deserted = self->crew.idle_count + self->crew.busy_count == 0;
        if (!deserted) {
            self->alone_since = -1;
        }
        save_if_due(self, deserted);
        bool has_mail =
            deserted ? is_sound(self) && await_company(self) : await_message(self, INFINITY);
        if (!has_mail || !hear(self)) {
            return;
        }
        hand_out_units(self);
    }
}

static void do_unit(adaptive_server *self, adaptive_unit *unit, void **blocks)
{
    for (int32_t i = 0; i < unit->block_count; i++) {
        blocks[i] = self->application->blocks[unit->blocks[i]].data;
    }
    for (; unit->steps_done < unit->steps; unit->steps_done++) {
        double start = dclock();
        uint64_t operations = self->application->step(unit->task, unit->steps_done, blocks);
        count_work(self, operations, dclock() - start);
        if (self->options->log) {
            adaptive_log_step(unit->number, unit->steps_done, operations);
        }
    }
}

static void serve_alone(adaptive_server *self)
{
    void **blocks = malloc((size_t)self->application->most_unit_blocks * sizeof *blocks);
    if (blocks == NULL) {
        fail_for_memory(self);
        return;
    }
    adaptive_unit *unit;
    while (is_sound(self) && (unit = next_unit(self, 0)) != NULL) {
        do_unit(self, unit, blocks);
        finish_unit(self, unit);
        save_if_due(self, false);
    }
    free(blocks);
}

void adaptive_serve(const adaptive_application *application, const adaptive_options *options,
                    adaptive_report *report)
{
    *report = (adaptive_report){.outcome = ADAPTIVE_FINISHED, .start_seconds = dclock()};
    adaptive_server self = {
        .application = application, .options = options, .report = report, .alone_since = -1};
    self.users = calloc((size_t)application->block_count + 1, sizeof *self.users);
    if (!adaptive_crew_init(&self.crew, application, options) || !self.users) {
        fail_for_memory(&self);
    } else if (options->checkpoint != NULL) {
        resume(&self, options->checkpoint);
    }
    self.saved_operations = self.ledger.operations;
    self.checkpoint_due = dclock() + options->checkpoint_seconds;
    if (is_sound(&self)) {
        (numnodes() > 1 ? serve_workers : serve_alone)(&self);
    }
    report->seconds = dclock() - report->start_seconds;
    if (self.crew.idle_count < self.crew.node_count - 1) {
        adaptive_expect_latecomers();
    }
    adaptive_plan_dismissal(self.crew.reliable, self.crew.quickest_call);
    free(self.users);
    adaptive_crew_destroy(&self.crew);
    adaptive_ledger_destroy(&self.ledger);
}

void adaptive_touch(adaptive_server *self, int32_t block)
{
    adaptive_crew_touch(&self->crew, block);
}

adaptive_presence adaptive_presence_of(const adaptive_server *self, int32_t worker)
{
    return self->crew.members[worker].presence;
}

bool adaptive_holds(const adaptive_server *self, int32_t worker, int32_t block)
{
    return adaptive_crew_holds(&self->crew, worker, block);
}
