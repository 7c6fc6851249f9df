/* nxlab replay: makes a paper's runs, has its claims judged, and shows the results. */
#include <string.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/draws.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/menu.h"
#include "apps/nxlab/replay/paper.h"
#include "apps/nxlab/replay/verdicts.h"
#include "hypercube/support/memory.h"

enum {
    KEY_TABLE = 0x2000
};

typedef struct {
    const lab_paper *paper;
    lab_options options;
    const char *table; /* that --table names, or null */
    void **studies;    /* by the draw's number */
    lab_table *claims;
    lab_page *page;
} replaying;

/* By position. */
static const lab_paper **papers;
static size_t paper_count;

void lab_paper_register(const lab_paper *paper)
{
    papers = hc_grow(papers, paper_count, sizeof *papers);
    size_t place = paper_count++;
    for (; place > 0 && papers[place - 1]->position > paper->position; place--) {
        papers[place] = papers[place - 1];
    }
    papers[place] = paper;
}

double lab_measured(const lab_job *job, const char *key)
{
    lab_job_require(job);
    if (!lab_job_next_figure(job->out, key)) {
        lab_fail("this command gave no figure named '%s': %s", key, lab_job_command(job));
    }
    return lab_job_figure(job, key);
}

static void print_paragraph(const char *text)
{
    if (text) {
        printf("%s\n\n", text);
    }
}

static void print_section(const lab_section *section, const lab_table *table)
{
    print_paragraph(section->heading);
    lab_table_print(table, false);
    putchar('\n');
    print_paragraph(section->legend);
}

static bool is_section(const lab_section *section)
{
    return section->heading || section->note || section->draw || section->tabulate;
}

static void begin_section(const replaying *self, const lab_section *section)
{
    if (section->heading) {
        lab_page_heading(self->page, "%s", section->heading);
    }
    if (section->note) {
        lab_page_text(self->page, "%s", section->note);
    }
    for (int32_t draw = self->options.draw.count; draw >= 0 && section->draw; draw--) {
        lab_page_rehearse(self->page, draw > 0);
        section->draw(self->studies[draw], self->page);
    }
}

static lab_table *tabulate(const replaying *self, const lab_section *section, char **causes)
{
    lab_table **tables = hc_allocate((size_t)self->options.draw.count + 1, sizeof *tables);
    tables[0] = section->tabulate(self->studies[0]);
    *causes = NULL;
    if (lab_table_has(tables[0], "seconds")) {
        for (int32_t draw = 1; draw <= self->options.draw.count; draw++) {
            tables[draw] = section->tabulate(self->studies[draw]);
        }
        lab_draws_add_interval(&self->options, tables, "seconds", "interval");
        *causes = lab_draws_add_causes(&self->options, tables, "seconds", "");
    }
    return tables[0];
}

static void print_with_claims(const replaying *self, lab_table *times)
{
    size_t *rows = hc_allocate(lab_table_rows(times) + 1, sizeof *rows);
    for (size_t row = 0; row < lab_table_rows(times); row++) {
        rows[row] = self->paper->claim_of(times, row);
    }
    lab_table_join(times, self->claims, rows, NULL);
    lab_table_print(times, true);
}

static bool is_named(const char *name, const lab_section *section)
{
    return name && strcmp(name, section->name) == 0;
}

static void show_table(const replaying *self, const lab_section *section)
{
    char *causes;
    lab_table *table = tabulate(self, section, &causes);
    lab_page_terms(self->page, table, section->terms);
    lab_page_table(self->page, section->name, table);
    if (causes) {
        lab_page_text(self->page, "%s", causes);
    }
    if (!self->options.csv) {
        print_section(section, table);
        print_paragraph(causes);
    } else if (is_named(self->table, section)) {
        lab_table_print(table, true);
    } else if (!self->table && is_named(self->paper->csv, section)) {
        print_with_claims(self, table);
    }
}

static const char *caution(const replaying *self, const lab_claims *nominal)
{
    if (self->options.draw.count) {
        return "A verdict that is not the same in every draw is undecided. A claim that no draw "
               "gives\n"
               "may still hold in a corner of the ranges that none fell in.";
    }
    return lab_verdicts_have_miss(nominal)
               ? "These verdicts are for the nominal machine alone. --uncertainty DRAWS says of "
                 "each\n"
                 "claim that fails whether any plausible machine would give it."
               : "These verdicts are for the nominal machine alone: see --uncertainty.";
}

static void show(replaying *self)
{
    const lab_paper *paper = self->paper;
    const lab_options *options = &self->options;
    lab_claims *claims = hc_allocate((size_t)options->draw.count + 1, sizeof *claims);
    for (int32_t draw = 0; draw <= options->draw.count; draw++) {
        paper->claim(self->studies[draw], &claims[draw]);
    }
    self->claims = lab_verdicts(options, claims);
    self->page = lab_page_create(options, paper->title);
    lab_page_answer(self->page, "%s", lab_verdicts_summary(self->claims, claims));
    if (paper->source) {
        lab_page_answer(self->page, "Source: %s.", paper->source);
    }
    const char *description = paper->describe ? paper->describe(self->studies[0]) : NULL;
    begin_section(self, &(lab_section){.note = paper->method});
    begin_section(self, &(lab_section){.note = description});
    begin_section(self, &(lab_section){paper->claims.heading ? paper->claims.heading : "Claims",
                                       .note = paper->claims.note});
    lab_page_terms(self->page, self->claims, lab_verdict_terms);
    lab_page_table(self->page, "claims", self->claims);
    lab_page_text(self->page, "%s", caution(self, claims));
    if (!options->csv) {
        print_paragraph(description);
        if (paper->claims_first) {
            print_section(&paper->claims, self->claims);
        }
    }
    for (const lab_section *it = paper->sections; is_section(it); it++) {
        begin_section(self, it);
        if (it->tabulate) {
            show_table(self, it);
        }
    }
    bool claims_wanted = self->table ? strcmp(self->table, "claims") == 0 : !paper->csv;
    if (options->csv ? claims_wanted : !paper->claims_first) {
        lab_table_print(self->claims, options->csv);
    }
    lab_page_say(options, NULL, "%s", caution(self, claims));
    lab_draws_explain(options, self->page, NULL);
    lab_page_finish(self->page);
}

static void run(replaying *self)
{
    const lab_paper *paper = self->paper;
    int32_t draws = self->options.draw.count;
    const lab_options **options = hc_allocate((size_t)draws + 1, sizeof *options);
    options[0] = &self->options;
    self->studies = hc_reallocate(self->studies, (size_t)draws + 1, sizeof *self->studies);
    for (int32_t draw = 1; draw <= draws; draw++) {
        options[draw] = lab_options_in_draw(&self->options, draw);
        self->studies[draw] =
            memcpy(hc_allocate(1, paper->study_bytes), self->studies[0], paper->study_bytes);
    }
    lab_jobs *jobs = lab_jobs_create(&self->options);
    for (const lab_round *round = paper->rounds; round->add; round++) {
        int32_t last = round->nominal_only ? 0 : draws;
        for (int32_t draw = 0; draw <= last; draw++) {
            lab_jobs_use_draw(jobs, draw);
            round->add(self->studies[draw], options[draw], jobs);
        }
        lab_jobs_run(jobs, round->label);
        for (int32_t draw = 0; draw <= last && paper->collect; draw++) {
            paper->collect(self->studies[draw]);
        }
    }
}

static const char *table_named(const lab_paper *paper, const char *text)
{
    const char **names = hc_allocate(2, sizeof *names);
    size_t count = 0;
    names[count++] = "claims";
    for (const lab_section *it = paper->sections; is_section(it); it++) {
        if (it->tabulate) {
            names = hc_reallocate(names, count + 2, sizeof *names);
            names[count++] = it->name;
            names[count] = NULL;
        }
    }
    return names[lab_option_choice("--table", text, names)];
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    replaying *self = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = self->studies[0];
    } else if (key == KEY_TABLE) {
        self->table = table_named(self->paper, text);
        self->options.csv = true;
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

/* The menu has put the paper's name at the end of argv[0]. */
static int replay(int argc, char **argv)
{
    static const struct argp_option OPTIONS[] = {
        {"table", KEY_TABLE, "NAME", 0, "As --csv, for the table that --out calls NAME.csv", 0},
        {0}};
    const lab_paper *const *chosen = papers;
    while (strcmp((*chosen)->name, strrchr(argv[0], ' ') + 1) != 0) {
        chosen++;
    }
    const lab_paper *paper = *chosen;
    replaying self = {paper, .options.machine = paper->machine};
    self.studies = hc_allocate(1, sizeof *self.studies);
    self.studies[0] = hc_allocate(1, paper->study_bytes);
    if (paper->defaults) {
        memcpy(self.studies[0], paper->defaults, paper->study_bytes);
    }
    struct argp parser = {OPTIONS, parse,
                          .children = (struct argp_child[]){{.argp = &paper->argp}, {0}}};
    lab_options_parse(&self.options, (LAB_ALL_OPTIONS | LAB_UNCERTAINTY) & ~paper->without, &parser,
                      &self, argc, argv);
    run(&self);
    show(&self);
    return 0;
}

int lab_replay(int argc, char **argv)
{
    lab_menu_item *items = hc_allocate(paper_count + 1, sizeof *items);
    for (size_t i = 0; i < paper_count; i++) {
        items[i] = (lab_menu_item){papers[i]->name, replay, papers[i]->summary};
    }
    return lab_menu_run(argv[0], "PAPER", "Reruns a paper's experiments and judges its claims.",
                        items, argc, argv);
}
