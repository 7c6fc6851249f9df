/* nxlab replay mars: block Gauss-Jordan inversion on nodes that come and go. */
#include <inttypes.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/papers/mars/findings.h"
#include "kernels/matrix/matrix.h"

enum {
    KEY_ORDER = 0x100,
    KEY_WORKERS,
    KEY_BLOCKS,
    LEAST_ORDER = 32,
    MACHINE_COUNT = 3
};

static const char *const MACHINES[MACHINE_COUNT] = {"ideal", "ipsc860", "lan"};

/* In 1,024ths of the order. */
static const int64_t USUAL_BLOCKS[] = {32, 48, 64, 96, 128, 176, 256};

static const struct argp_option OPTIONS[] = {
    {"order", KEY_ORDER, "N", 0, "Order of the matrix (default 1024)", 0},
    {"workers", KEY_WORKERS, "N", 0, "Nodes beside the server (default 8)", 0},
    {"blocks", KEY_BLOCKS, "LIST", 0, "Block sizes (default: from a 32nd to a 4th of the order)",
     0},
    {0}};

static const struct {
    const char *title;
    lab_table *(*show)(const lab_mars_findings *findings, lab_page *page);
} SECTIONS[] = {
    {"Efficiency against block size", lab_mars_show_blocks},
    {"Scaling with nodes", lab_mars_show_scaling},
    {"The cost of adapting", lab_mars_show_adapting},
};

static void choose_usual_blocks(lab_mars_plan *plan)
{
    lab_list *blocks = &plan->blocks;
    for (size_t i = 0; i < sizeof USUAL_BLOCKS / sizeof *USUAL_BLOCKS; i++) {
        int64_t block = (USUAL_BLOCKS[i] * plan->order + 1023) / 1024;
        if (blocks->count == 0 || block > blocks->values[blocks->count - 1]) {
            blocks->values[blocks->count++] = block;
        }
    }
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    lab_mars_plan *plan = state->input;
    switch (key) {
    case KEY_ORDER:
        plan->order = lab_option_integer("--order", text, LEAST_ORDER, MATRIX_MAX_ORDER);
        return 0;
    case KEY_WORKERS:
        plan->workers = lab_option_integer("--workers", text, 2, HC_MAX_NODES - 1);
        return 0;
    case KEY_BLOCKS:
        lab_option_list(&plan->blocks, "--blocks", text, 1, MATRIX_MAX_ORDER);
        if (plan->blocks.count > LAB_MARS_MOST_BLOCKS) {
            lab_refuse("--blocks: '%s' has more than %d sizes", text, LAB_MARS_MOST_BLOCKS);
        }
        lab_list_sort(&plan->blocks);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static void show(const lab_mars_findings *findings, const lab_options *options)
{
    lab_page *page = lab_page_create(options, "MARS: adaptive Gauss-Jordan inversion");
    for (size_t i = 0; i < findings->count; i++) {
        lab_page_profile(page, findings->studies[i].profile);
    }
    lab_table *claims = lab_mars_show_claims(findings, page);
    for (size_t i = 0; i < sizeof SECTIONS / sizeof *SECTIONS; i++) {
        lab_page_heading(page, "%s", SECTIONS[i].title);
        lab_table *table = SECTIONS[i].show(findings, page);
        if (!options->csv) {
            printf("%s\n\n", SECTIONS[i].title);
            lab_table_print(table, false);
            putchar('\n');
        }
        lab_table_destroy(table);
    }
    lab_table_print(claims, options->csv);
    lab_table_destroy(claims);
    lab_page_finish(page);
}

int lab_replay_mars(int argc, char **argv)
{
    static const struct argp ARGP = {
        .options = OPTIONS,
        .parser = parse,
        .doc =
            "Measures the bundled invert: its efficiency against block size, its scaling with "
            "nodes, and the cost of adapting. It runs on ideal, ipsc860 and lan, unless -m names "
            "one machine. --csv prints the claims."};
    lab_mars_plan plan = {.order = 1024, .workers = 8};
    lab_options options = {0};
    lab_options_parse(&options, LAB_ALL_OPTIONS, &ARGP, &plan, argc, argv);
    plan.seed = options.seed;
    if (plan.blocks.count == 0) {
        choose_usual_blocks(&plan);
    }
    if (plan.blocks.values[plan.blocks.count - 1] > plan.order) {
        lab_refuse("--blocks: no size may be above the order, %" PRId64, plan.order);
    }

    lab_mars_study studies[MACHINE_COUNT] = {0};
    size_t count = options.machine_given ? 1 : MACHINE_COUNT;
    lab_jobs *jobs = lab_jobs_create(&options);
    for (size_t i = 0; i < count; i++) {
        studies[i].machine = options.machine_given ? options.machine : MACHINES[i];
        studies[i].profile = lab_options_load(&options, studies[i].machine);
        lab_mars_add_block_runs(&studies[i], &plan, jobs);
    }
    lab_jobs_run(jobs, "Block sizes");
    for (size_t i = 0; i < count; i++) {
        lab_mars_add_later_runs(&studies[i], &plan, jobs);
    }
    lab_jobs_run(jobs, "Scaling and adapting");

    show(&(lab_mars_findings){&plan, studies, count}, &options);
    for (size_t i = 0; i < count; i++) {
        lab_mars_study_release(&studies[i]);
    }
    lab_jobs_destroy(jobs);
    lab_options_release(&options);
    return 0;
}
