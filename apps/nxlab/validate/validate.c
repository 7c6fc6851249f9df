/* nxlab validate: measures here what was published for the real machines. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/frame/scratch.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/papers/divide/predictions.h"
#include "apps/nxlab/validate/published.h"
#include "apps/nxlab/validate/sensitivity.h"
#include "hypercube/support/memory.h"

enum {
    LONG_RUN_SECONDS = 20
};

typedef struct {
    const cal_published *figure;
    lab_job *run;
    double measured;
    double linear; /* what plain linear scaling predicts, or NAN */
} comparison;

typedef struct {
    lab_options options;
    const char *only;
    bool full;
    bool sensitivity;

    const char *cfs; /* a private folder, where the files probe writes */
    lab_jobs *jobs;
    comparison *rows;
    size_t count;
    size_t left_out;
} validation;

enum {
    KEY_FULL = 0x100,
    KEY_ONLY,
    KEY_SENSITIVITY
};

static const struct argp_option OPTIONS[] = {
    {"full", KEY_FULL, NULL, 0, "Include the runs that take minutes", 0},
    {"only", KEY_ONLY, "TEXT", 0, "Only quantities, or keys, whose name has TEXT", 0},
    {"sensitivity", KEY_SENSITIVITY, NULL, 0,
     "Instead, halve and double each estimated value, and show how far results move", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    validation *self = state->input;
    switch (key) {
    case KEY_FULL:
        self->full = true;
        return 0;
    case KEY_ONLY:
        self->only = text;
        return 0;
    case KEY_SENSITIVITY:
        self->sensitivity = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp PARSER = {
    .options = OPTIONS,
    .parser = parse_option,
    .doc = "Compares the emulator with figures published for the real machines; -m keeps to one "
           "of them. A figure is an input if a profile's value was set or fitted from it, and a "
           "prediction if none was. A miss is reported, and is not a failure.",
};

/* Figures that need the same run share it. */
static lab_job *run_for(validation *self, const cal_published *figure)
{
    for (const comparison *row = self->rows; row < self->rows + self->count; row++) {
        if (row->figure->nodes == figure->nodes &&
            strcmp(row->figure->machine, figure->machine) == 0 &&
            strcmp(row->figure->run, figure->run) == 0) {
            return row->run;
        }
    }
    lab_job *job = lab_jobs_add_run(
        self->jobs,
        (lab_run){.machine = figure->machine, .nodes = figure->nodes, .cfs = self->cfs});
    lab_job_words(job, "%s", figure->run);
    job->weight = figure->wall_seconds;
    return job;
}

static void plan(validation *self, const lab_published_list *list)
{
    for (const cal_published *figure = list->rows; figure < list->rows + list->count; figure++) {
        if (!strcasestr(figure->quantity, self->only) ||
            (self->options.machine_given &&
             strcasecmp(figure->machine, self->options.machine) != 0)) {
            continue;
        }
        if (!self->full && figure->wall_seconds >= LONG_RUN_SECONDS) {
            self->left_out++;
            continue;
        }
        comparison row = {.figure = figure,
                          .linear = cal_linear_scaling(figure, list->rows, list->count)};
        row.run = figure->measure_itself ? NULL : run_for(self, figure);
        self->rows[self->count++] = row;
    }
    if (self->count == 0) {
        lab_refuse("%s", self->left_out ? "those figures take minutes; add --full"
                                        : "no published figure matches; leave out --only or -m");
    }
}

static void add_row(lab_table *table, const comparison *row)
{
    const cal_published *figure = row->figure;
    bool is_bound = cal_is_bound(figure);
    double error = cal_error_percent(figure, row->measured);
    lab_table_text(table, "%s", figure->machine);
    lab_table_text(table, "%s", figure->quantity);
    lab_table_text(table, "%s", figure->role);
    lab_table_number(table, figure->value);
    lab_table_text(table, "%s%s%g", is_bound ? figure->relation : "", is_bound ? " " : "",
                   figure->value);
    LAB_NUMBERS(table, row->measured, error);
    lab_table_text(table, "%s", figure->unit);
    lab_table_number(table, is_bound ? NAN : error);
    lab_table_text(table, "%s",
                   !cal_agrees(figure, row->measured) ? "miss"
                   : is_bound                         ? "holds"
                                                      : "agrees");
    lab_table_text(table, "%s",
                   !is_bound                    ? "equal"
                   : figure->relation[0] == '>' ? "above"
                                                : "below");
    LAB_NUMBERS(table, figure->nodes, row->linear, cal_error_percent(figure, row->linear));
    lab_table_text(table, "%s", figure->source);
    lab_table_text(table, "%s", figure->note);
}

static lab_table *tabulate(const validation *self)
{
    lab_table *table = lab_table_create((lab_column[]){
        {NULL, "row", LAB_COUNT},
        {"machine", NULL, LAB_TEXT},
        {"quantity", NULL, LAB_TEXT},
        {"role", NULL, LAB_TEXT},
        {"published", "", LAB_REAL},
        {NULL, "published", LAB_REAL},
        {"measured", "ours", LAB_REAL},
        {"error_percent", "", LAB_PERCENT},
        {"unit", NULL, LAB_TEXT},
        {NULL, "error", LAB_PERCENT},
        {"verdict", NULL, LAB_TEXT},
        {"relation", "", LAB_TEXT},
        {"nodes", "", LAB_COUNT},
        {"linear_scaling", "linear scaling", LAB_REAL},
        {"linear_error_percent", "its error", LAB_PERCENT},
        {"source", "", LAB_TEXT},
        {"note", "", LAB_TEXT},
        {0},
    });
    for (size_t i = 0; i < self->count; i++) {
        lab_table_number(table, (double)i + 1);
        add_row(table, &self->rows[i]);
    }
    return table;
}

/* A paragraph of the report, on the terminal and on the page. */
__attribute__((format(printf, 3, 4))) static void say(const validation *self, lab_page *page,
                                                      const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    if (!self->options.csv) {
        printf("\n%s\n", text);
    }
    lab_page_text(page, "%s", text);
    free(text);
}

static void explain(const validation *self, lab_page *page)
{
    size_t predictions = 0;
    size_t hits = 0;
    for (const comparison *row = self->rows; row < self->rows + self->count; row++) {
        predictions += cal_is_prediction(row->figure);
        hits += cal_is_prediction(row->figure) && cal_agrees(row->figure, row->measured);
    }
    say(self, page,
        "Predictions within %d%%, or on the right side of a bound: %zu of %zu.\n"
        "An input set a value of the profile, so its agreement proves nothing.",
        CAL_AIM_PERCENT, hits, predictions);
    if (self->options.setting_count > 0) {
        say(self, page, "With --set these are not the bundled machines, so no cause is offered.");
    }
    const char *said = "";
    for (const comparison *row = self->rows; row < self->rows + self->count; row++) {
        const char *note = row->figure->note;
        if (!cal_agrees(row->figure, row->measured) && !self->options.setting_count && *note &&
            strcmp(note, said) != 0) {
            say(self, page, "Miss on %s, %s:\n%s", row->figure->machine, row->figure->quantity,
                note);
            said = note;
        }
    }
    if (self->left_out > 0) {
        say(self, page, "Runs that take minutes were left out (%zu); --full has them.",
            self->left_out);
    }
}

static void draw(const validation *self, lab_page *page)
{
    lab_figure *figure = lab_figure_create("errors", "Error against published figures",
                                           (lab_axis){"row of the table", LAB_LINEAR},
                                           (lab_axis){"error (%)", LAB_LINEAR});
    for (int predictions = 1; predictions >= 0; predictions--) {
        lab_figure_series(figure, LAB_POINTS, "%s", predictions ? "prediction" : "input");
        for (size_t i = 0; i < self->count; i++) {
            const comparison *row = &self->rows[i];
            if (cal_is_prediction(row->figure) == predictions && !cal_is_bound(row->figure)) {
                lab_figure_point(figure, (double)i + 1,
                                 cal_error_percent(row->figure, row->measured));
            }
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        lab_figure_series(figure, LAB_GUIDE, "%s", side < 0 ? "the aim" : "");
        lab_figure_point(figure, 0, side * CAL_AIM_PERCENT);
        lab_figure_point(figure, (double)self->count + 1, side * CAL_AIM_PERCENT);
    }
    lab_page_figure(page, figure, "Figures that are only bounds are left out.");
}

static void record_machines(const validation *self, lab_page *page)
{
    for (size_t i = 0; i < self->count; i++) {
        const char *machine = self->rows[i].figure->machine;
        size_t first = 0;
        while (strcmp(self->rows[first].figure->machine, machine) != 0) {
            first++;
        }
        if (first == i) {
            lab_page_machine(page, machine);
        }
    }
}

static void report(const validation *self)
{
    lab_table *table = tabulate(self);
    lab_table_print(table, self->options.csv);
    lab_page *page = lab_page_create(&self->options, "The emulator against published figures");
    lab_page_table(page, "validation", table);
    explain(self, page);
    draw(self, page);
    record_machines(self, page);
    lab_page_finish(page);
}

static double measure(const validation *self, const comparison *row)
{
    if (!row->run) {
        return row->figure->measure_itself(row->figure, &self->options);
    }
    lab_job_require(row->run);
    double value = cal_measure(row->figure, row->run->out);
    if (isnan(value)) {
        lab_fail("no line gives '%s' in the output of %s", row->figure->measure,
                 lab_job_command(row->run));
    }
    return value;
}

static void compare_with_published(validation *self)
{
    lab_published_list list = lab_published_load();
    lab_divide_add_published(&list);
    self->cfs = lab_scratch(".");
    self->jobs = lab_jobs_create(&self->options);
    self->rows = hc_allocate(list.count, sizeof *self->rows);
    plan(self, &list);
    lab_jobs_run(self->jobs, "validate");
    for (comparison *row = self->rows; row < self->rows + self->count; row++) {
        row->measured = measure(self, row);
    }
    report(self);
}

int lab_validate(int argc, char **argv)
{
    validation self = {.only = ""};
    lab_options_parse(&self.options, LAB_ALL_OPTIONS & ~LAB_SEED, &PARSER, &self, argc, argv);
    if (self.sensitivity) {
        lab_sensitivity(&self.options, self.only);
    } else {
        compare_with_published(&self);
    }
    return 0;
}
