/* nxlab calibrate: changes a base profile until it agrees with measurements. */
#include <errno.h>
#include <string.h>

#include "apps/nxlab/calibrate/timings.h"
#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/table.h"
#include "calibration/adjust.h"
#include "hypercube/profile/units.h"

static const double POOR_FIT_PERCENT = 15;

typedef struct {
    lab_options options; /* its profile starts as the base, and becomes the result */
    const char *file;
    const char *out;
    bool each_residual;
    hc_time serial_time;
    char **serial_command; /* ends with null */

    cal_timing *timings;
    size_t count;
    cal_message_model base;
    cal_fit fit;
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

static void require_allowed(bool allowed, const hc_error *error)
{
    if (!allowed) {
        lab_refuse("the fit gives %s; are the measurements in the unit that they claim?",
                   error->text);
    }
}

static void add_row(calibration *self, const cal_value *value)
{
    lab_table_text(self->values, "%s", value->key);
    lab_table_number(self->values, value->value);
    lab_table_text(self->values, "%s", value->unit);
    lab_table_number(self->values, value->margin);
    lab_table_text(self->values, "%s", value->settled ? "fitted" : "unsettled");
    lab_table_text(self->values, "%s", value->note);
}

static void read_timings(calibration *self)
{
    if (!cal_message_model_of(hc_profile_machine(self->options.profile), &self->base)) {
        lab_refuse("%s has unequal dimensions, which a count of hops cannot tell apart; "
                   "choose another base with -m",
                   self->options.machine);
    }
    self->timings = lab_timings_load(self->file, &self->count);
}

static void fit_messages(calibration *self)
{
    hc_error error;
    if (!cal_fit_prepare(&error)) {
        lab_fail("%s", error.text);
    }
    self->fit = cal_fit_messages(self->timings, self->count, &self->base);
    const char *source = strcmp(self->file, "-") == 0 ? "standard input" : basename(self->file);
    cal_value values[CAL_FITTED_VALUES];
    require_allowed(cal_adjust_messages(self->options.profile, &self->fit, source, values, &error),
                    &error);
    for (size_t i = 0; i < CAL_FITTED_VALUES; i++) {
        add_row(self, &values[i]);
    }
}

static cal_value scale_processor(calibration *self)
{
    const char *program = basename(self->serial_command[0]);
    lab_jobs *jobs = lab_jobs_create(&self->options);
    lab_job *job = lab_jobs_add_run(jobs, (lab_run){.nodes = 1, .for_people = true});
    for (char **word = self->serial_command; *word; word++) {
        lab_job_argument(job, "%s", *word);
    }
    lab_jobs_run(jobs, "serial run");
    if (job->status == HC_STATUS_BAD_INPUT) {
        lab_refuse("%s", lab_job_cause(job));
    }
    lab_job_require(job);
    cal_serial_run run = {program, job->result.seconds,
                          job->result.node_count ? job->result.compute_seconds[0] : 0,
                          hc_seconds(self->serial_time)};
    if (!cal_speed_can_match(&run)) {
        lab_refuse("--serial: no speed gives %g s, since %s spends %g s of its %g s outside "
                   "computing",
                   run.real_seconds, run.program, run.seconds - run.compute_seconds, run.seconds);
    }
    cal_value speed;
    hc_error error;
    require_allowed(cal_adjust_speed(self->options.profile, &run, &speed, &error), &error);
    return speed;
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
    int length = (int)(suffix && suffix > name ? suffix - name : 200);
    hc_profile *profile = self->options.profile;
    hc_error error;
    require_allowed(cal_adjust_line(profile, &error,
                                    "description = %.200s, changed by nxlab calibrate",
                                    hc_profile_name(profile)) &&
                        cal_adjust_line(profile, &error, "name = %.*s", length, name),
                    &error);
    lab_file file = lab_file_open("%s", self->out);
    hc_profile_write(profile, file.stream);
    lab_file_close(&file);
}

static void print_each_residual(const calibration *self)
{
    lab_table *table = lab_table_create((lab_column[]){
        {"bytes", NULL, LAB_COUNT},
        {"hops", NULL, LAB_COUNT},
        {"seconds", "measured", LAB_SECONDS},
        {"fitted_seconds", "fitted", LAB_SECONDS},
        {"residual_percent", "residual", LAB_PERCENT},
        {0},
    });
    for (const cal_timing *row = self->timings; row < self->timings + self->count; row++) {
        LAB_NUMBERS(table, row->bytes, row->hops, row->seconds,
                    cal_message_seconds(&self->fit.model, row->bytes, row->hops),
                    cal_residual(&self->fit.model, row));
    }
    lab_table_print(table, self->options.csv);
}

/* The fit has sorted the timings by length. */
static void print_residuals_by_band(const calibration *self)
{
    const cal_message_model *model = &self->fit.model;
    const cal_timing *timings = self->timings;
    lab_table *table = lab_table_create((lab_column[]){
        {"from bytes", NULL, LAB_COUNT},
        {"to", NULL, LAB_COUNT},
        {"rows", NULL, LAB_COUNT},
        {"mean residual", NULL, LAB_PERCENT},
        {"rms", NULL, LAB_PERCENT},
        {"worst", NULL, LAB_PERCENT},
        {0},
    });
    for (size_t first = 0, end = 0; first < self->count; first = end) {
        while (end < self->count &&
               cal_in_one_band(model, timings[first].bytes, timings[end].bytes)) {
            end++;
        }
        cal_spread band = cal_spread_of(model, timings + first, end - first);
        LAB_NUMBERS(table, timings[first].bytes, timings[end - 1].bytes, (double)(end - first),
                    band.mean, band.root_mean_square, band.worst);
    }
    lab_table_print(table, false);

    cal_spread all = cal_spread_of(model, timings, self->count);
    printf("\nResiduals of %zu rows: %.2f%% rms; the worst is %+.2f%%, at bytes %.0f, hops %.0f.\n",
           self->count, all.root_mean_square, all.worst, all.worst_row->bytes, all.worst_row->hops);
    if (all.root_mean_square > POOR_FIT_PERCENT) {
        printf("The model fits these times poorly. Look for outliers, or a second step, with "
               "--residuals.\n");
    }
}

static void report(const calibration *self)
{
    if (self->each_residual) {
        print_each_residual(self);
        return;
    }
    lab_table_print(self->values, self->options.csv);
    if (self->options.csv) {
        return;
    }
    if (self->file) {
        printf("\n");
        print_residuals_by_band(self);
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
        read_timings(&self);
    }
    cal_value speed = self.serial_command ? scale_processor(&self) : (cal_value){0};
    if (self.file) {
        fit_messages(&self);
    }
    if (speed.key) {
        add_row(&self, &speed);
    }
    if (self.out) {
        write_profile(&self);
    }
    if (!self.out || !hc_result_file_is_stdout(self.out)) {
        report(&self);
    }
    return 0;
}
