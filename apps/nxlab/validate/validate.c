/* nxlab validate: measures here what was published for the real machines. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/draws.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/scratch.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/papers/divide/predictions.h"
#include "apps/nxlab/validate/published.h"
#include "apps/nxlab/validate/sensitivity.h"
#include "apps/nxlab/validate/show.h"
#include "apps/nxlab/validate/summary.h"
#include "hypercube/support/memory.h"

enum {
    LONG_RUN_SECONDS = 10
};

/* One figure on one machine: the nominal one, or a draw. */
typedef struct {
    const cal_published *figure;
    lab_job *run; /* null for a recorded result */
    lab_job *base_run;
    double measured;
    double linear; /* what plain linear scaling predicts, or NAN */
} comparison;

typedef struct {
    lab_options options;
    const char *only;
    bool full;
    bool sensitivity;

    lab_jobs *jobs;
    comparison *rows; /* `count` for the nominal machine, then as many for each draw */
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
           "of them. A figure is an input if it set a profile's value or shaped the model, and "
           "otherwise a "
           "prediction. A miss is reported, and is not a failure.",
};

static comparison *rows_of(const validation *self, int32_t draw)
{
    return self->rows + (size_t)draw * self->count;
}

static bool is_run_of(const cal_published *figure, const char *machine, int nodes, const char *run)
{
    return strcmp(figure->machine, machine) == 0 && figure->nodes == nodes &&
           strcmp(figure->run, run) == 0;
}

/* Figures that need the same run share it. The files probe writes in a private folder. */
static lab_job *run_for(validation *self, int32_t draw, const comparison *own, bool base)
{
    const cal_published *figure = own->figure;
    const char *run = base ? figure->base_run : figure->run;
    int nodes = base ? 1 : figure->nodes;
    for (const comparison *row = rows_of(self, draw); row < own; row++) {
        if (is_run_of(row->figure, figure->machine, nodes, run)) {
            return row->run;
        }
        if (base && row->base_run && strcmp(row->figure->machine, figure->machine) == 0 &&
            strcmp(row->figure->base_run, run) == 0) {
            return row->base_run;
        }
    }
    const char *cfs = lab_scratch("%d", draw);
    mkdir(cfs, S_IRWXU);
    lab_job *job = lab_jobs_add_run(
        self->jobs, (lab_run){.machine = figure->machine, .nodes = nodes, .cfs = cfs});
    lab_job_words(job, "%s", run);
    job->weight = figure->wall_seconds;
    return job;
}

static void add_runs(validation *self, int32_t draw)
{
    lab_jobs_use_draw(self->jobs, draw);
    for (size_t i = 0; i < self->count; i++) {
        comparison *row = rows_of(self, draw) + i;
        *row = self->rows[i];
        row->run = *row->figure->run ? run_for(self, draw, row, false) : NULL;
        row->base_run = row->figure->base_run ? run_for(self, draw, row, true) : NULL;
    }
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
        self->rows[self->count++] = (comparison){
            .figure = figure, .linear = cal_linear_scaling(figure, list->rows, list->count)};
    }
    if (self->count == 0) {
        lab_refuse("%s", self->left_out ? "those figures take minutes; add --full"
                                        : "no published figure matches; leave out --only or -m");
    }
}

static const char *verdict_on(const validation *self, const comparison *row)
{
    bool agrees = cal_agrees(row->figure, row->measured);
    for (int32_t draw = 1; draw <= self->options.draw.count && row->run; draw++) {
        if (cal_agrees(row->figure, rows_of(self, draw)[row - self->rows].measured) != agrees) {
            return LAB_UNDECIDED;
        }
    }
    return !agrees ? "miss" : cal_is_bound(row->figure) ? "holds" : "agrees";
}

static void add_row(lab_table *table, const validation *self, const comparison *row)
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
    lab_table_text(table, "%s", verdict_on(self, row));
    lab_table_text(table, "%s",
                   !is_bound                    ? "equal"
                   : figure->relation[0] == '>' ? "above"
                                                : "below");
    LAB_NUMBERS(table, figure->nodes, row->linear, cal_error_percent(figure, row->linear));
    lab_table_text(table, "%s", figure->source);
    lab_table_text(table, "%s", figure->note);
    lab_table_text(table, "%s", figure->same_source);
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
        {"same_source", "same source", LAB_TEXT},
        {0},
    });
    for (size_t i = 0; i < self->count; i++) {
        lab_table_number(table, (double)i + 1);
        lab_table_anchor(table, "row-%zu", i + 1);
        add_row(table, self, &self->rows[i]);
    }
    return table;
}

/* Gives the table its intervals, and returns what moves them. */
static char *add_draws(const validation *self, lab_table *table)
{
    const lab_options *options = &self->options;
    lab_table **tables = hc_allocate((size_t)options->draw.count + 1, sizeof *tables);
    tables[0] = table;
    for (int32_t draw = 1; draw <= options->draw.count; draw++) {
        tables[draw] = lab_table_create((lab_column[]){{.name = "measured"}, {0}});
        for (size_t i = 0; i < self->count; i++) {
            lab_table_number(tables[draw], rows_of(self, draw)[i].measured);
        }
    }
    lab_draws_add_interval(options, tables, "measured", "interval");
    lab_summary_add_columns(table);
    return lab_draws_add_causes(options, tables, "measured", "");
}

static void explain(const validation *self, lab_page *page)
{
    if (self->options.setting_count > 0) {
        lab_page_say(&self->options, page,
                     "With --set these are not the bundled machines, so no cause is offered.");
    }
    const char *said = "";
    for (const comparison *row = self->rows; row < self->rows + self->count; row++) {
        const char *note = row->figure->note;
        if (!cal_agrees(row->figure, row->measured) && !self->options.setting_count && *note &&
            strcmp(note, said) != 0) {
            lab_page_say(&self->options, page, "Miss on %s, %s:\n%s", row->figure->machine,
                         row->figure->quantity, note);
            said = note;
        }
    }
    if (self->left_out > 0) {
        lab_page_say(&self->options, page,
                     "Runs that take minutes were left out (%zu); --full has them.",
                     self->left_out);
    }
}

static void draw(const validation *self, const comparison *rows, lab_page *page)
{
    lab_figure *figure = lab_figure_create("errors", "Error against published figures",
                                           (lab_axis){"row of the table", LAB_LINEAR},
                                           (lab_axis){"error (%)", LAB_LINEAR});
    static const char *const ROLES[] = {"prediction", "input", "rough"};
    for (size_t role = 0; role < sizeof ROLES / sizeof *ROLES; role++) {
        lab_figure_series(figure, LAB_POINTS, "%s", ROLES[role]);
        for (size_t i = 0; i < self->count; i++) {
            const comparison *row = &rows[i];
            if (strcmp(row->figure->role, ROLES[role]) == 0 && !cal_is_bound(row->figure)) {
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

static char **list_methods(const validation *self)
{
    char **methods = hc_allocate(self->count, sizeof *methods);
    for (size_t i = 0; i < self->count; i++) {
        const cal_published *it = self->rows[i].figure;
        methods[i] = *it->run
                         ? hc_format("nxrun -m %s -n %d %s", it->machine, it->nodes, it->run)
                         : hc_format("a recorded run of a program that is not ours to distribute");
        lab_append(&methods[i], it->base_run ? ", against %s on one node" : "", it->base_run);
    }
    return methods;
}

static void report(const validation *self)
{
    lab_table *table = tabulate(self);
    char *causes = self->options.draw.count ? add_draws(self, table) : NULL;
    lab_table_print(table, self->options.csv);
    lab_page *page = lab_page_create(&self->options, "The emulator against published figures");
    char *summary = lab_summary(table);
    lab_page_say(&self->options, NULL, "%s", summary);
    lab_page_answer(page, "%.*s", (int)strcspn(summary, "\n"), summary);
    lab_page_cite(page, "errors");
    lab_page_answer(page, "%s", strchr(summary, '\n') + 1);
    lab_page_heading(page, "Errors");
    lab_validation_show_errors(page, table);
    for (int32_t number = self->options.draw.count; number >= 0; number--) {
        lab_page_rehearse(page, number > 0);
        draw(self, rows_of(self, number), page);
    }
    lab_page_heading(page, "Every figure");
    lab_validation_show_table(page, table);
    lab_page_heading(page, "Misses and cautions");
    lab_page_text(page, "A miss is an error of over %d%%, or a bound that fails.", CAL_AIM_PERCENT);
    lab_draws_explain(&self->options, page, causes);
    explain(self, page);
    lab_validation_show_sources(page, table, list_methods(self));
    record_machines(self, page);
    lab_page_finish(page);
}

static double measure(const cal_published *figure, const lab_job *run)
{
    lab_job_require(run);
    double value = cal_measure(figure, run->out);
    if (isnan(value)) {
        lab_fail("no line gives '%s' in the output of %s", figure->measure, lab_job_command(run));
    }
    return value;
}

static void compare_with_published(validation *self)
{
    lab_published_list list = lab_published_load();
    lab_divide_add_published(&list);
    int32_t draws = self->options.draw.count;
    self->jobs = lab_jobs_create(&self->options);
    self->rows = hc_allocate(list.count * (size_t)(draws + 1), sizeof *self->rows);
    plan(self, &list);
    for (int32_t number = 0; number <= draws; number++) {
        add_runs(self, number);
    }
    lab_jobs_run(self->jobs, "validate");
    for (comparison *row = self->rows; row < rows_of(self, draws + 1); row++) {
        if (!row->run) {
            row->measured = row < rows_of(self, 1) ? row->figure->recorded : NAN;
        } else if (row->base_run) {
            row->measured = measure(row->figure, row->base_run) / measure(row->figure, row->run);
        } else {
            row->measured = measure(row->figure, row->run);
        }
    }
    report(self);
}

int lab_validate(int argc, char **argv)
{
    validation self = {.only = ""};
    lab_options_parse(&self.options, (LAB_ALL_OPTIONS | LAB_UNCERTAINTY) & ~LAB_SEED, &PARSER,
                      &self, argc, argv);
    if (self.sensitivity && self.options.draw.count) {
        lab_refuse("--sensitivity changes one value at a time; leave it or --uncertainty out");
    }
    if (self.sensitivity) {
        lab_sensitivity(&self.options, self.only);
    } else {
        compare_with_published(&self);
    }
    return 0;
}
