/* nxlab replay: makes a paper's runs, has its claims judged, and shows the results. */
#include <string.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/menu.h"
#include "apps/nxlab/replay/paper.h"
#include "hypercube/support/memory.h"

static const char *const VERDICTS[] = {[LAB_NOT_TESTED] = "not tested",
                                       [LAB_NOT_REPRODUCED] = "not reproduced",
                                       [LAB_PARTLY_REPRODUCED] = "partly reproduced",
                                       [LAB_REPRODUCED] = "reproduced"};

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

static lab_table *judge(const lab_paper *paper, const void *study)
{
    lab_claims claims = {0};
    paper->claim(study, &claims);
    lab_table *table = lab_table_create((lab_column[]){
        {.name = "claim"}, {.name = "published"}, {.name = "measured"}, {.name = "verdict"}, {0}});
    for (size_t i = 0; i < claims.count; i++) {
        const lab_claim *claim = &claims.rows[i];
        lab_table_text(table, "%s", claim->text);
        lab_table_text(table, "%s", claim->published);
        lab_table_text(table, "%s", claim->measured);
        lab_table_text(table, "%s", VERDICTS[lab_claim_judge(claim)]);
    }
    lab_claims_release(&claims);
    return table;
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

static void begin_section(const lab_section *section, const void *study, lab_page *page)
{
    if (section->heading) {
        lab_page_heading(page, "%s", section->heading);
    }
    if (section->note) {
        lab_page_text(page, "%s", section->note);
    }
    if (section->draw) {
        section->draw(study, page);
    }
}

static void show_sections(const lab_paper *paper, const void *study, lab_page *page, bool csv)
{
    for (const lab_section *it = paper->sections;
         it->heading || it->note || it->draw || it->tabulate; it++) {
        begin_section(it, study, page);
        if (it->tabulate) {
            lab_table *table = it->tabulate(study);
            lab_page_table(page, it->name, table);
            if (!csv) {
                print_section(it, table);
            } else if (paper->csv && strcmp(paper->csv, it->name) == 0) {
                lab_table_print(table, true);
            }
        }
    }
}

static void show(const lab_paper *paper, const void *study, const lab_options *options)
{
    lab_table *claims = judge(paper, study);
    lab_page *page = lab_page_create(options, paper->title);
    const char *description = paper->describe ? paper->describe(study) : NULL;
    begin_section(&(lab_section){.note = paper->method}, study, page);
    begin_section(&(lab_section){.note = description}, study, page);
    begin_section(&paper->claims, study, page);
    lab_page_table(page, "claims", claims);
    if (!options->csv) {
        print_paragraph(description);
        if (paper->claims_first) {
            print_section(&paper->claims, claims);
        }
    }
    show_sections(paper, study, page, options->csv);
    if (options->csv ? !paper->csv : !paper->claims_first) {
        lab_table_print(claims, options->csv);
    }
    lab_page_finish(page);
}

/* The menu has put the paper's name at the end of argv[0]. */
static int replay(int argc, char **argv)
{
    const lab_paper *const *chosen = papers;
    while (strcmp((*chosen)->name, strrchr(argv[0], ' ') + 1) != 0) {
        chosen++;
    }
    const lab_paper *paper = *chosen;
    void *study = hc_allocate(1, paper->study_bytes);
    if (paper->defaults) {
        memcpy(study, paper->defaults, paper->study_bytes);
    }
    lab_options options = {.machine = paper->machine};
    lab_options_parse(&options, LAB_ALL_OPTIONS & ~paper->without, &paper->argp, study, argc, argv);

    lab_jobs *jobs = lab_jobs_create(&options);
    for (const lab_round *round = paper->rounds; round->add; round++) {
        round->add(study, &options, jobs);
        lab_jobs_run(jobs, round->label);
        if (paper->collect) {
            paper->collect(study);
        }
    }
    show(paper, study, &options);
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
