#include "apps/nxlab/frame/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/describe/describe.h"
#include "hypercube/run/stop.h"
#include "hypercube/support/result_file.h"
#include "hypercube/trace/traced_run.h"
#include "kernels/program/program.h"

/* The lines of a run's description that the parent needs apart from the rest. */
typedef struct {
    char *cause;
    char *warnings;
    bool in_cause;
} findings;

static void take_line(void *context, hc_line_kind kind, const char *text)
{
    findings *self = context;
    hc_line_print(stderr, kind, text);
    self->in_cause =
        kind == HC_LINE_DETAIL ? self->in_cause : kind == HC_LINE_CAUSE && !self->cause;
    if (self->in_cause) {
        lab_append(&self->cause, "%s%s\n", self->cause ? " " : "", text);
    } else if (kind == HC_LINE_WARNING || kind == HC_LINE_NOTE) {
        lab_append(&self->warnings, "nxrun: %s: %s\n", kind == HC_LINE_NOTE ? "note" : "warning",
                   text);
    }
}

static bool configure(hc_run_config *config, const lab_run *run, char *const *words,
                      hc_error *error)
{
    hc_engine_options *engine = &config->engine;
    engine->nodes = (int32_t)run->nodes;
    engine->shape = run->shape;
    engine->time_limit = run->has_time_limit ? run->time_limit : engine->time_limit;
    config->setup.hollow_bytes = run->hollow_bytes;
    hc_run_use_draw(config, run->draw);
    if (run->watch) {
        run->watch(config, run->watching);
    }
    hc_run_add_load(config, HC_ANY, false, *words);
    while (*++words) {
        hc_run_add_argument(config, *words);
    }
    if (run->cfs && !realpath(run->cfs, config->setup.cfs)) {
        return hc_error_set(error, "--cfs %s: %s", run->cfs, strerror(errno));
    }
    if (run->trace && hc_result_file_collides(run->trace, run->machine)) {
        return hc_error_set(error, "--trace %s would replace the profile", run->trace);
    }
    return hc_run_disturb(config, run->seeded ? &(uint64_t){(uint64_t)run->seed} : NULL,
                          run->has_jitter ? run->jitter : -1, run->faults, error);
}

/* The structure, its array, and its two strings. */
static void send_result(FILE *parent, const hc_result *result, bool trace_lost,
                        const findings *found)
{
    lab_result sent = {.seconds = hc_seconds(result->end),
                       .messages = (double)result->total.messages_sent,
                       .trace_lost = trace_lost,
                       .node_count = (size_t)result->nodes};
    fwrite(&sent, sizeof sent, 1, parent);
    for (int32_t node = 0; node < result->nodes; node++) {
        const hc_account *it = &result->rows[node].account;
        double seconds = hc_seconds(hc_later(0, it->alive - it->overhead - it->waiting));
        fwrite(&seconds, sizeof seconds, 1, parent);
    }
    fprintf(parent, "%s%c%s%c", found->cause ? found->cause : "", 0,
            found->warnings ? found->warnings : "", 0);
    fflush(parent);
}

lab_result lab_result_of(char *bytes, size_t length)
{
    lab_result self = {0};
    if (length < sizeof self) {
        return self;
    }
    memcpy(&self, bytes, sizeof self);
    size_t strings = sizeof self + self.node_count * sizeof(double);
    char *end_of_cause = strings < length ? memchr(bytes + strings, 0, length - strings - 1) : NULL;
    if (!end_of_cause || bytes[length - 1]) {
        return (lab_result){0};
    }
    self.compute_seconds = (void *)(bytes + sizeof self);
    self.cause = bytes + strings;
    self.warnings = end_of_cause + 1;
    return self;
}

int lab_run_make(const lab_run *self, char *const *settings, char *const *words, FILE *parent)
{
    self->for_people ? unsetenv(PROGRAM_FIGURES) : setenv(PROGRAM_FIGURES, "1", 1);
    const volatile sig_atomic_t *stop = hc_stop_catch();
    findings found = {0};
    hc_reader reader = {take_line, &found};
    hc_run_config config = hc_run_defaults();
    config.notify = hc_describe_notice;
    config.notify_context = &reader;

    hc_error error;
    int trace_error = 0;
    bool ready = hc_run_load_machine(&config, self->machine, settings, &error) &&
                 configure(&config, self, words, &error);
    const hc_result *result =
        ready ? hc_traced_run(&config, self->trace, stop, &trace_error, &error) : NULL;
    if (!result) {
        hc_say(&reader, HC_LINE_CAUSE, "%s", error.text);
        send_result(parent, &(hc_result){0}, false, &found);
        return HC_STATUS_BAD_INPUT;
    }
    hc_describe_result(&reader, &config, result);
    if (trace_error) {
        hc_say(&reader, HC_LINE_CAUSE, "cannot write %s: %s", self->trace, strerror(trace_error));
    }
    send_result(parent, result, trace_error != 0, &found);
    hc_stop_obey();
    return (int)(trace_error ? HC_STATUS_FAILURE : result->status);
}
