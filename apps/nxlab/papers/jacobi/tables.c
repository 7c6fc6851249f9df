/* The tables that follow the claims, and the order of the page. */
#include <math.h>

#include "apps/nxlab/papers/jacobi/study.h"

static void add_cause(lab_table *table, const char *name, const jacobi_point *smallest,
                      const jacobi_point *largest)
{
    const jacobi_run *plain = largest->versions[NO_OVERLAP];
    lab_table_text(table, "%s", name);
    LAB_NUMBERS(table, 100 * plain->communication_seconds / plain->seconds,
                lab_jacobi_gain(largest, OVERLAP), lab_jacobi_communication_gain(largest, OVERLAP),
                lab_jacobi_speed_up(largest, OVERLAP), lab_jacobi_gain(smallest, OVERLAP),
                lab_jacobi_speed_up(smallest, OVERLAP));
}

static lab_table *tabulate_causes(const void *data)
{
    const jacobi_study *study = data;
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
    LAB_NUMBERS(table, 100.0 * PAPER_GAIN / PAPER_COMMUNICATION_GAIN, PAPER_GAIN,
                PAPER_COMMUNICATION_GAIN, PAPER_NODES / 2.0);
    lab_table_text(table, "below 0");
    lab_table_text(table, "above %d", PAPER_NODES / 2);
    for (int i = 0; i < READINGS; i++) {
        const jacobi_reading *reading = &study->readings[i];
        add_cause(table, i == 0 ? "the profile" : reading->setting, reading->by_order.points,
                  lab_jacobi_last(&reading->by_order));
    }
    for (int i = 0; i < CAUSES; i++) {
        add_cause(table, hc_format("fitted: %s", study->causes[i].setting),
                  &study->causes[i].smallest, &study->causes[i].largest);
    }
    return table;
}

static lab_table *tabulate_thresholds(const void *data)
{
    const jacobi_study *study = data;
    lab_table *table = lab_table_create((lab_column[]){{"threshold", NULL, LAB_TEXT},
                                                       {"order", "n", LAB_COUNT},
                                                       {"sweeps", NULL, LAB_COUNT},
                                                       {"pays_after", "pays after", LAB_COUNT},
                                                       {"published", "log2(n) - 2", LAB_COUNT},
                                                       {0}});
    for (int i = 0; i < THRESHOLDS; i++) {
        const jacobi_run *run = study->thresholds[i].point.performed_only;
        double sweeps = lab_jacobi_sweeps_before_paying(&study->thresholds[i].point);
        lab_table_text(table, "%.0e", study->thresholds[i].value);
        LAB_NUMBERS(table, run->order, run->sweeps);
        lab_table_text(table, isinf(sweeps) ? "never" : "%.0f", sweeps);
        lab_table_number(table, lab_jacobi_expected_sweeps(run->order));
    }
    return table;
}

static lab_table *tabulate_ideas(const void *data)
{
    const jacobi_study *study = data;
    lab_table *table = lab_table_create((lab_column[]){{"version", NULL, LAB_TEXT},
                                                       {"seconds", "time", LAB_SECONDS},
                                                       {"saved_percent", "saved", LAB_PERCENT},
                                                       {"setting", "--set", LAB_TEXT},
                                                       {"switches", NULL, LAB_TEXT},
                                                       {0}});
    for (int i = 0; i < IDEAS; i++) {
        const jacobi_run *run = study->ideas[i].run;
        lab_table_text(table, "%s", study->ideas[i].name);
        LAB_NUMBERS(table, run->seconds, lab_jacobi_saved_percent(study->ideas[0].run, run));
        lab_table_text(table, "%s", run->setting);
        lab_table_text(table, "%s", run->switches);
    }
    return table;
}

/* Too long to show, so the page only links to it. */
static void link_runs(const void *study, lab_page *page)
{
    lab_table *table = lab_table_create((lab_column[]){{"order", NULL, LAB_COUNT},
                                                       {"nodes", NULL, LAB_COUNT},
                                                       {"switches", NULL, LAB_TEXT},
                                                       {"setting", NULL, LAB_TEXT},
                                                       {"sweeps", NULL, LAB_COUNT},
                                                       {"seconds", NULL, LAB_SECONDS},
                                                       {"communication_seconds", NULL, LAB_SECONDS},
                                                       {0}});
    for (const jacobi_run *run = ((const jacobi_study *)study)->runs; run; run = run->next) {
        LAB_NUMBERS(table, run->order, run->nodes);
        lab_table_text(table, "%s", run->switches);
        lab_table_text(table, "%s", run->setting);
        LAB_NUMBERS(table, run->sweeps, run->seconds, run->communication_seconds);
    }
    lab_page_data(page, "runs", table);
}

static const char CAUSES_NOTE[] =
    "If 6% of the whole is 35% of communication, then communication was 17% of the time. Each "
    "setting below is fitted to give about that share, so these rows are no predictions. Their "
    "other columns show what else it would explain.";

static const char THRESHOLDS_NOTE[] =
    "The paper does not give its threshold, which decides when the rotations collapse. For several "
    "values, this shows after how many sweeps it pays to send only the rotations performed. The "
    "first is jacobi's default, which all other runs use.";

static const lab_term TERMS[] = {
    {"machine", "The paper's, the profile, or the profile with one setting changed."},
    {"communication", "Its share of the time without overlap, at the largest n."},
    {"gain", "The share of the time that overlap saves there."},
    {"of communication", "The share of the communication that it saves."},
    {"speed-up", "Over one node, at the n of the gain before it."},
    {"least n: gain", "The gain at the smallest n."},
    {"threshold", "Under which a rotation is left out."},
    {"n", "The order of the matrix."},
    {"sweeps", "Until it converged."},
    {"pays after", "The sweep after which it pays to send only the rotations performed."},
    {"log2(n) - 2", "That sweep, by the paper."},
    {"version", "The idea that is tried."},
    {"saved", "Against the first row."},
    {"--set", "The change to the profile."},
    {"switches", "The options of jacobi."},
    {0}};

const lab_section lab_jacobi_sections[] = {
    {"What would explain a miss", CAUSES_NOTE, .tabulate = tabulate_causes, .name = "causes",
     .terms = TERMS},
    {"The threshold", THRESHOLDS_NOTE, .tabulate = tabulate_thresholds, .name = "thresholds",
     .terms = TERMS},
    {"Figures", .draw = lab_jacobi_draw_paper},
    {"What the paper left as future work", .tabulate = tabulate_ideas, .name = "future-work",
     .terms = TERMS},
    {.draw = lab_jacobi_draw_ideas},
    {.draw = link_runs},
    {0}};
