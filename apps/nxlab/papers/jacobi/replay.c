/* nxlab replay jacobi */
#include <inttypes.h>
#include <stdlib.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/papers/jacobi/figures.h"
#include "apps/nxlab/papers/jacobi/verdicts.h"
#include "apps/nxlab/replay/claims.h"
#include "hypercube/support/memory.h"
#include "kernels/matrix/matrix.h"

enum {
    ORDERS_KEY = 'o' << 8,
    NODES_KEY = 'n',
    LEAST_ORDER = 8
};

static const char METHOD[] =
    "Every figure comes from whole runs of the program jacobi on seeded random matrices. The "
    "paper's plots are not at hand, so the claims are those of its text. A number counts as "
    "reproduced within 25%, and a trend if it holds at every step. Communication is the time in "
    "which a node is not computing.";

static const char READINGS[] =
    "The paper gives 3.2 us for a word of 4 bytes, which is 0.8 us a byte and under half of the "
    "link's rate. Read as 8 bytes it is 0.4 us a byte, which the ipsc860 profile uses. Dashed "
    "curves, and claims marked with a beta, have twice the profile's value.";

static const char CAUSES[] =
    "If 6% of the whole is 35% of communication, then communication was 17% of the time. Each "
    "setting below is fitted to give about that share, so these rows are no predictions. Their "
    "other columns show what else it would explain.";

static const char THRESHOLDS[] =
    "The paper does not give its threshold, which decides when the rotations collapse. For several "
    "values, this shows after how many sweeps it pays to send only the rotations performed. The "
    "first is jacobi's default, which all other runs use.";

typedef struct {
    lab_list orders;
    lab_list nodes;
} sizes;

static void parse_list(lab_list *list, const char *option, const char *text, int64_t least,
                       int64_t most)
{
    lab_option_list(list, option, text, least, most);
    lab_list_sort(list);
    if (list->count > LAB_JACOBI_MAX_POINTS) {
        lab_refuse("%s has %zu values; give at most %d", option, list->count,
                   LAB_JACOBI_MAX_POINTS);
    }
}

static void check_cubes(const lab_list *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        if ((nodes->values[i] & (nodes->values[i] - 1)) != 0) {
            lab_refuse("--nodes has %" PRId64 "; the paper's gossip needs powers of two",
                       nodes->values[i]);
        }
    }
    if (nodes->values[nodes->count - 1] == 1) {
        lab_refuse("--nodes has only 1; add a cube that communicates");
    }
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    sizes *self = state->input;
    if (key == ORDERS_KEY) {
        parse_list(&self->orders, "--orders", argument, LEAST_ORDER, MATRIX_MAX_ORDER);
    } else if (key == NODES_KEY) {
        parse_list(&self->nodes, "--nodes", argument, 1, HC_MAX_NODES);
        check_cubes(&self->nodes);
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static lab_table *tabulate_claims(const lab_jacobi_study *study)
{
    lab_table *claims = lab_claims_create();
    lab_jacobi_judge_reading(claims, &study->readings[0], "");
    lab_jacobi_judge_rest(claims, study);
    char *suffix = hc_format(" (beta = %g us)", study->readings[1].beta_us);
    lab_jacobi_judge_reading(claims, &study->readings[1], suffix);
    free(suffix);
    return claims;
}

static void add_cause(lab_table *table, const char *name, const lab_jacobi_point *smallest,
                      const lab_jacobi_point *largest)
{
    lab_table_text(table, "%s", name);
    lab_table_number(table,
                     lab_jacobi_communication_share(largest->versions[LAB_JACOBI_NO_OVERLAP]));
    lab_table_number(table, lab_jacobi_overlap_gain(largest));
    lab_table_number(table, lab_jacobi_overlap_communication_gain(largest));
    lab_table_number(table, lab_jacobi_speed_up(largest, LAB_JACOBI_OVERLAP));
    lab_table_number(table, lab_jacobi_overlap_gain(smallest));
    lab_table_number(table, lab_jacobi_speed_up(smallest, LAB_JACOBI_OVERLAP));
}

static lab_table *tabulate_causes(const lab_jacobi_study *study)
{
    lab_table *table = lab_table_create(
        (lab_column[]){{"machine", NULL, LAB_TEXT},
                       {"communication_percent", "communication", LAB_PERCENT},
                       {"gain_percent", "gain", LAB_PERCENT},
                       {"communication_gain_percent", "of communication", LAB_PERCENT},
                       {"speed_up", "speed-up", LAB_RATIO},
                       {"least_order_gain_percent", "least n: gain", LAB_PERCENT},
                       {"least_order_speed_up", "speed-up", LAB_RATIO},
                       {0}});
    lab_table_text(table, "the paper");
    lab_table_number(table, 100.0 * LAB_JACOBI_PAPER_GAIN / LAB_JACOBI_PAPER_COMMUNICATION_GAIN);
    lab_table_number(table, LAB_JACOBI_PAPER_GAIN);
    lab_table_number(table, LAB_JACOBI_PAPER_COMMUNICATION_GAIN);
    lab_table_number(table, LAB_JACOBI_PAPER_NODES / 2.0);
    lab_table_text(table, "below 0");
    lab_table_text(table, "above %d", LAB_JACOBI_PAPER_NODES / 2);
    for (int i = 0; i < LAB_JACOBI_READINGS; i++) {
        const lab_jacobi_reading *reading = &study->readings[i];
        add_cause(table, i == 0 ? "the profile" : reading->setting, reading->by_order.points,
                  lab_jacobi_last(&reading->by_order));
    }
    for (int i = 0; i < LAB_JACOBI_CAUSES; i++) {
        const lab_jacobi_cause *cause = &study->causes[i];
        char *name = hc_format("fitted: %s", cause->setting);
        add_cause(table, name, &cause->smallest, &cause->largest);
        free(name);
    }
    return table;
}

static lab_table *tabulate_thresholds(const lab_jacobi_study *study)
{
    lab_table *table = lab_table_create((lab_column[]){{"threshold", NULL, LAB_TEXT},
                                                       {"order", "n", LAB_COUNT},
                                                       {"sweeps", NULL, LAB_COUNT},
                                                       {"pays_after", "pays after", LAB_COUNT},
                                                       {"published", "log2(n) - 2", LAB_COUNT},
                                                       {0}});
    for (int i = 0; i < LAB_JACOBI_THRESHOLDS; i++) {
        const lab_jacobi_point *point = &study->thresholds[i].point;
        const lab_jacobi_run *run = point->performed_only;
        int sweeps = lab_jacobi_sweeps_before_paying(point);
        lab_table_text(table, "%.0e", study->thresholds[i].value);
        lab_table_number(table, (double)run->what.order);
        lab_table_number(table, run->sweeps);
        lab_table_text(table, sweeps < run->sweeps ? "%d" : "never", sweeps);
        lab_table_number(table, lab_jacobi_expected_sweeps(run->what.order));
    }
    return table;
}

static lab_table *tabulate_ideas(const lab_jacobi_study *study)
{
    lab_table *table = lab_table_create((lab_column[]){{"version", NULL, LAB_TEXT},
                                                       {"seconds", "time", LAB_SECONDS},
                                                       {"saved_percent", "saved", LAB_PERCENT},
                                                       {"setting", "--set", LAB_TEXT},
                                                       {"switches", NULL, LAB_TEXT},
                                                       {0}});
    for (int i = 0; i < LAB_JACOBI_IDEAS; i++) {
        const lab_jacobi_run *run = study->ideas[i].run;
        lab_table_text(table, "%s", study->ideas[i].name);
        lab_table_number(table, run->seconds);
        lab_table_number(table, lab_jacobi_gain(study->ideas[0].run, run));
        lab_table_text(table, "%s", run->what.setting);
        lab_table_text(table, "%s", run->what.switches);
    }
    return table;
}

/* Shows a table on the terminal and on the page, and destroys it. */
static void show(const lab_options *options, lab_page *page, const char *heading, const char *note,
                 const char *name, lab_table *table)
{
    lab_page_heading(page, "%s", heading);
    if (note != NULL) {
        lab_page_text(page, "%s", note);
    }
    lab_page_table(page, name, table);
    if (!options->csv) {
        printf("%s\n\n", heading);
        lab_table_print(table, false);
        putchar('\n');
    }
    lab_table_destroy(table);
}

static void publish(const lab_options *options, const lab_jacobi_study *study)
{
    lab_page *page =
        lab_page_create(options, "Pourzandi and Tourancheau's Jacobi solver, replayed");
    lab_page_text(page, "%s", METHOD);
    lab_table *claims = tabulate_claims(study);
    if (options->csv) {
        lab_table_print(claims, true);
    }
    show(options, page, "Claims", READINGS, "claims", claims);
    show(options, page, "What would explain a miss", CAUSES, "causes", tabulate_causes(study));
    show(options, page, "The threshold", THRESHOLDS, "thresholds", tabulate_thresholds(study));
    lab_page_heading(page, "Figures");
    lab_jacobi_draw_paper(page, study);
    show(options, page, "What the paper left as future work", NULL, "future-work",
         tabulate_ideas(study));
    lab_jacobi_draw_ideas(page, study);

    lab_table *runs = lab_jacobi_runs_table(&study->runs);
    lab_page_data(page, "runs", runs);
    lab_table_destroy(runs);
    lab_page_finish(page);
}

int lab_replay_jacobi(int argc, char **argv)
{
    static const struct argp_option OPTIONS[] = {
        {"orders", ORDERS_KEY, "LIST", 0, "Matrix orders (default 64,128,192,256,384,512)", 0},
        {"nodes", NODES_KEY, "LIST", 0, "Cube sizes, powers of two (default 1..32)", 0},
        {0}};
    static const struct argp ARGP = {
        .options = OPTIONS,
        .parser = parse_option,
        .doc = "Reruns Figures 7 to 11 of Pourzandi and Tourancheau (1994), and judges the claims "
               "in their text."};
    sizes wanted = {{6, {64, 128, 192, 256, 384, 512}}, {6, {1, 2, 4, 8, 16, 32}}};
    lab_options options = {0};
    lab_options_parse(&options, LAB_ALL_OPTIONS, &ARGP, &wanted, argc, argv);

    lab_jacobi_study study;
    lab_jacobi_study_run(&study, &options, &wanted.orders, &wanted.nodes);
    publish(&options, &study);
    lab_jacobi_runs_release(&study.runs);
    lab_options_release(&options);
    return 0;
}
