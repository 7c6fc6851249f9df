/* nxlab calibrate: changes a base profile until it agrees with measurements. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/calibrate/residuals.h"
#include "apps/nxlab/calibrate/timings.h"
#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/table.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/profile/units.h"
#include "hypercube/support/memory.h"

typedef struct {
    lab_options options; /* its profile starts as the base, and becomes the result */
    const char *file;
    const char *out;
    bool each_residual;
    hc_time serial_time;
    char **serial_command; /* ends with null */

    lab_timing *timings;
    size_t count;
    lab_fit fit;
    lab_table *values;
} calibration;

enum {
    KEY_OUT = 'o',
    KEY_SERIAL = 0x100,
    KEY_RESIDUALS
};

static const struct argp_option OPTIONS[] = {
    {"out", KEY_OUT, "PROFILE", 0, "Write the result as a whole profile, for -m", 0},
    {"serial", KEY_SERIAL, "TIME", 0,
     "Scale the processor so that PROGRAM takes TIME on one node, as it did on the real machine",
     0},
    {"residuals", KEY_RESIDUALS, NULL, 0, "Print every row's residual instead of the values", 0},
    {0},
};

static void take_operand(calibration *self, char *text, struct argp_state *state)
{
    if (self->serial_time && state->quoted && state->next > state->quoted) {
        self->serial_command = state->argv + state->next - 1;
        state->next = state->argc;
    } else if (self->file) {
        argp_error(state, "'%s' is a second file; join the rows in one", text);
    } else {
        self->file = text;
    }
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    calibration *self = state->input;
    hc_error error;
    switch (key) {
    case KEY_OUT:
        self->out = text;
        return 0;
    case KEY_RESIDUALS:
        self->each_residual = true;
        return 0;
    case KEY_SERIAL:
        if (!hc_parse_time(text, HC_SECOND, &self->serial_time, &error) || !self->serial_time) {
            lab_refuse("--serial: '%s' is not a time above zero, such as 28.4s", text);
        }
        return 0;
    case ARGP_KEY_ARG:
        take_operand(self, text, state);
        return 0;
    case ARGP_KEY_END:
        if (self->serial_time && !self->serial_command) {
            argp_error(state, "--serial needs the program that was timed: end with -- PROGRAM");
        } else if (!self->file && (!self->serial_time || self->each_residual)) {
            argp_error(state, "name a file of times, such as 'nxrun -n 8 probe pingpong' prints");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp PARSER = {
    .options = OPTIONS,
    .parser = parse_option,
    .args_doc = "FILE.csv\n[FILE.csv] --serial TIME -- PROGRAM [ARGUMENT...]",
    .doc = "Fits a machine's message costs to one-way times. FILE.csv has the columns bytes, "
           "hops, and seconds or microseconds; - is standard input. Whatever the data cannot "
           "settle is reported, and other values come from the profile of -m (default ipsc860).",
};

/* Sets a line of the profile. Its text may hold a file's name, and so anything. */
__attribute__((format(printf, 2, 3))) static void set(calibration *self, const char *format, ...)
{
    char *line;
    LAB_FORMAT(line, format);
    for (char *c = line; (c = strpbrk(c, "\r\n"));) {
        *c = ' ';
    }
    hc_error error;
    if (!hc_profile_set(self->options.profile, line, &error)) {
        lab_refuse("the fit gives %s; are the measurements in the unit that they claim?",
                   error.text);
    }
    free(line);
}

static void add_row(calibration *self, const char *key, double value, const char *unit,
                    double margin, bool settled, const char *note)
{
    lab_table_text(self->values, "%s", key);
    lab_table_number(self->values, value);
    lab_table_text(self->values, "%s", unit);
    lab_table_number(self->values, margin);
    lab_table_text(self->values, "%s", settled ? "fitted" : "unsettled");
    lab_table_text(self->values, "%s", note);
}

static const char *source_name(const calibration *self)
{
    return strcmp(self->file, "-") == 0 ? "standard input" : basename(self->file);
}

static const struct {
    const char *key;
    const char *unit;
    const char *without_variety;
} COSTS[LAB_COST_COUNT] = {
    {"alpha_short", "us", ""},
    {"alpha_long", "us", ""},
    {"beta", "us/byte", "it takes two lengths under one protocol"},
    {"hop_short", "us", "it takes one length at two distances"},
    {"hop_long", "us", "it takes one length at two distances"},
};

static char *explain_cost(const lab_fit *fit, lab_cost cost)
{
    double estimate = 1e6 * fit->estimates[cost];
    switch (fit->certainties[cost]) {
    case LAB_NO_ROWS:
        return hc_format("no row uses that protocol; kept the base's value");
    case LAB_NO_VARIETY:
        return hc_format("%s; kept the base's value", COSTS[cost].without_variety);
    case LAB_NO_SPARE:
        return hc_format("too few rows to show its error");
    case LAB_NOISY:
        return hc_format("lost in the noise, at %.3g", estimate);
    case LAB_NOISY_KEPT:
        return hc_format("lost in the noise, at %.3g; kept the base's value", estimate);
    case LAB_NEGATIVE:
        return hc_format("comes out negative; held at zero");
    default:
        return hc_format("%s", "");
    }
}

static void record_cost(calibration *self, lab_cost cost)
{
    lab_certainty certainty = self->fit.certainties[cost];
    bool measured = certainty != LAB_NO_ROWS && certainty != LAB_NO_VARIETY;
    double value = 1e6 * self->fit.model.costs[cost];
    double margin = measured ? 1e6 * self->fit.margins[cost] : NAN;
    char *note = explain_cost(&self->fit, cost);
    add_row(self, COSTS[cost].key, value, COSTS[cost].unit, margin, certainty == LAB_SETTLED, note);
    if (certainty == LAB_SETTLED) {
        set(self, "%s = %.6g %s ; fitted: to %s, +-%.2g at 95%%", COSTS[cost].key, value,
            COSTS[cost].unit, source_name(self), margin);
    } else {
        set(self, "%s = %.6g %s ; estimated: unsettled by %s: %s", COSTS[cost].key, value,
            COSTS[cost].unit, source_name(self), note);
    }
    free(note);
}

static void record_limit(calibration *self)
{
    const lab_fit *fit = &self->fit;
    double limit = fit->model.short_limit;
    bool found = fit->step == LAB_STEP_FOUND;
    bool settled = found && fit->most_limit <= 1.1 * fit->least_limit + 8;
    char *note = NULL;
    if (found) {
        lab_append(&note, "a step at %.0f bytes", limit);
    } else {
        lab_append(&note, "%s; kept the base's value",
                   fit->step == LAB_STEP_ABSENT ? "no step: one protocol fits every length"
                                                : "no step among these lengths");
    }
    if (found && fit->most_limit > fit->least_limit) {
        lab_append(&note, "; the data allow %.0f to %.0f", fit->least_limit, fit->most_limit);
    }
    add_row(self, "short_limit", limit, "bytes", NAN, settled, note);
    set(self, "short_limit = %.0f bytes ; %s %s: %s", limit,
        settled ? "fitted: to" : "estimated: unsettled by", source_name(self), note);
    free(note);
}

static void fit_messages(calibration *self)
{
    const hc_machine *machine = hc_profile_machine(self->options.profile);
    for (int i = 0; i < HC_MAX_DIMENSION; i++) {
        if (machine->dimension_latency[i] || machine->dimension_beta[i]) {
            lab_refuse("%s has unequal dimensions, which a count of hops cannot tell apart; "
                       "choose another base with -m",
                       self->options.machine);
        }
    }
    lab_message_model base = {
        {hc_seconds(machine->alpha_short), hc_seconds(machine->alpha_long),
         hc_seconds(machine->beta), hc_seconds(machine->hop_short), hc_seconds(machine->hop_long)},
        (double)machine->short_limit_bytes,
    };
    self->timings = lab_timings_load(self->file, &self->count);
    self->fit = lab_fit_messages(self->timings, self->count, &base);
    for (lab_cost cost = 0; cost < LAB_COST_COUNT; cost++) {
        record_cost(self, cost);
    }
    record_limit(self);
}

/* Speed divides the time of computing, and leaves that of calls and files as it is. */
static void scale_processor(calibration *self)
{
    lab_jobs *jobs = lab_jobs_create(&self->options);
    lab_job *job = lab_jobs_nxrun(jobs, NULL, 1);
    lab_job_argument(job, "--");
    const char *program = basename(self->serial_command[0]);
    for (char **word = self->serial_command; *word; word++) {
        lab_job_argument(job, "%s", *word);
    }
    lab_jobs_run(jobs, "serial run");
    if (job->status == LAB_JOB_REFUSED) {
        lab_refuse("%s", lab_job_cause(job));
    }
    lab_job_require(job);
    json_t *node = json_array_get(json_object_get(job->stats, "nodes"), 0);
    double computing = json_number_value(json_object_get(node, "compute_seconds"));
    double total = lab_job_stat(job, "virtual_seconds");
    double wanted = hc_seconds(self->serial_time);
    if (computing <= 0 || wanted <= total - computing) {
        lab_refuse("--serial: no speed gives %g s, since %s spends %g s of its %g s outside "
                   "computing",
                   wanted, program, total - computing, total);
    }
    double speed =
        hc_profile_machine(self->options.profile)->speed * computing / (wanted - total + computing);
    char *note = hc_format("%.200s took %g s on the base, and %g s on the real machine", program,
                           total, wanted);
    add_row(self, "speed", speed, "", NAN, true, note);
    set(self, "speed = %.6g ; fitted: %s", speed, note);
    free(note);
    lab_jobs_destroy(jobs);
}

static void check_destination(const calibration *self)
{
    if (self->file && hc_result_file_collides(self->out, self->file)) {
        lab_refuse("--out %s would replace the measurements; name another file", self->out);
    }
    if (!hc_result_file_possible(self->out)) {
        lab_refuse("--out: cannot write the file %s: %s", self->out, strerror(errno));
    }
}

static void write_profile(calibration *self)
{
    const char *name = hc_result_file_is_stdout(self->out) ? "calibrated" : basename(self->out);
    const char *suffix = strrchr(name, '.');
    set(self, "description = %.200s, changed by nxlab calibrate",
        hc_profile_name(self->options.profile));
    set(self, "name = %.*s", (int)(suffix && suffix > name ? suffix - name : 200), name);
    lab_file file = lab_file_open("%s", self->out);
    hc_profile_write(self->options.profile, file.stream);
    lab_file_close(&file);
}

static void report(const calibration *self)
{
    if (self->each_residual) {
        lab_residuals_print_each(&self->fit.model, self->timings, self->count, self->options.csv);
        return;
    }
    lab_table_print(self->values, self->options.csv);
    if (self->options.csv) {
        return;
    }
    if (self->file) {
        printf("\n");
        lab_residuals_print_summary(&self->fit.model, self->timings, self->count);
    }
    if (self->out) {
        printf("Wrote %s, for -m. Its other values are those of %s.\n", self->out,
               self->options.machine);
    }
}

int lab_calibrate(int argc, char **argv)
{
    calibration self = {0};
    lab_options_parse(&self.options, LAB_MACHINE | LAB_SET | LAB_CSV, &PARSER, &self, argc, argv);
    if (self.out) {
        check_destination(&self);
    }
    self.values = lab_table_create((lab_column[]){
        {"key", NULL, LAB_TEXT},
        {"value", NULL, LAB_REAL},
        {"unit", NULL, LAB_TEXT},
        {"uncertainty", "uncertainty (95%)", LAB_REAL},
        {"status", NULL, LAB_TEXT},
        {"note", NULL, LAB_TEXT},
        {0},
    });
    if (self.file) {
        fit_messages(&self);
    }
    if (self.serial_command) {
        scale_processor(&self);
    }
    if (self.out) {
        write_profile(&self);
    }
    if (!self.out || !hc_result_file_is_stdout(self.out)) {
        report(&self);
    }
    lab_table_destroy(self.values);
    free(self.timings);
    lab_options_release(&self.options);
    return 0;
}
