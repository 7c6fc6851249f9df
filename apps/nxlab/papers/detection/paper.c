/* nxlab replay detection: Table III of Bahi, Contassot-Vivier, Couturier and Vernier 2005.
 *
 * The paper gives neither its time step, its tolerance, its tree nor its wait. The verdicts use
 * the reading closest to its text: the tree is the chain of neighbouring strips, and the wait
 * covers a traversal. The other readings show how much those two choices matter. */
#include <math.h>

#include "apps/nxlab/detect/tally.h"
#include "apps/nxlab/replay/paper.h"

enum {
    CENTRALIZED,
    FORWARDED,
    DECENTRALIZED,
    DETECTORS
};
enum {
    DISTANT_SMALL,
    DISTANT_LARGE,
    LOCAL,
    CONTEXTS
};
enum {
    JUDGED,
    READINGS = 3,
    MOST_RUNS = 10
};

static const char *const PAPER_NAMES[DETECTORS] = {"centralized", "forwarded", "decentralized"};
static const char *const PROTOCOLS[DETECTORS] = {"centralized", "forwarded", "practical"};

static const struct {
    const char *name;
    const char *machine;
    int nodes;
    int grid;
    double seconds[DETECTORS];
} PUBLISHED[CONTEXTS] = {
    {"distant 400", "wan", 10, 400, {163, 162, 155}},
    {"distant 600", "wan", 10, 600, {649, 651, 639}},
    {"local 800", "lan", 40, 800, {368, 373, 373}},
};

/* The 600 x 600 grid on the fastest of the distant machines, whose speed is wan's highest. */
static const double ALONE_SECONDS = 1987;
static const char ALONE_SETTING[] = "node_speeds=2.8";

static const struct {
    const char *name;
    const char *options;
} READING[READINGS] = {
    {"chain", "--tree chain"},
    {"cube tree", "--tree cube"},
    {"chain, no wait", "--tree chain --wait 0"},
};

typedef struct {
    int shrink;
    int runs;
    double step_seconds;
    lab_job *jobs[READINGS][CONTEXTS][DETECTORS][MOST_RUNS];
    lab_job *alone_jobs[MOST_RUNS];
    lab_detect_tally results[READINGS][CONTEXTS][DETECTORS];
    lab_detect_tally alone;
} detection_study;

static const struct argp_option OPTIONS[] = {
    {"shrink", 'k', "N", 0, "Divide each side of the paper's grids by N (default 5)", 0},
    {"runs", 'r', "N", 0, "Seeds for each time (default 3; the paper has 10)", 0},
    {"step", 's', "SECONDS", 0, "The time step (default 720)", 0},
    {0},
};

static error_t parse(int key, char *text, struct argp_state *state)
{
    detection_study *self = state->input;
    switch (key) {
    case 'k':
        self->shrink = (int)lab_option_integer("--shrink", text, 1, 20);
        return 0;
    case 'r':
        self->runs = (int)lab_option_integer("--runs", text, 1, MOST_RUNS);
        return 0;
    case 's':
        self->step_seconds = lab_option_real("--step", text, 1, 7200);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static int grid_of(const detection_study *self, int context)
{
    return PUBLISHED[context].grid / self->shrink;
}

static lab_job *add_run(const detection_study *self, lab_jobs *jobs, int context, int nodes,
                        int64_t seed)
{
    lab_job *job = lab_jobs_add_run(jobs, (lab_run){.program = "diurnal",
                                                    .nodes = nodes,
                                                    .machine = PUBLISHED[context].machine,
                                                    .seeded = true,
                                                    .seed = seed % INT32_MAX});
    lab_job_words(job, "--grid %d --step %g", grid_of(self, context), self->step_seconds);
    return job;
}

static void add_runs(void *study, const lab_options *options, lab_jobs *jobs)
{
    detection_study *self = study;
    for (int run = 0; run < self->runs; run++) {
        int64_t seed = options->seed + run;
        self->alone_jobs[run] = add_run(self, jobs, DISTANT_LARGE, 1, seed);
        lab_job_set(self->alone_jobs[run], "%s", ALONE_SETTING);
        for (int reading = 0; reading < READINGS; reading++) {
            for (int context = 0; context < CONTEXTS; context++) {
                for (int i = 0; i < DETECTORS; i++) {
                    lab_job *job = add_run(self, jobs, context, PUBLISHED[context].nodes, seed);
                    lab_job_words(job, "--detector %s %s", PROTOCOLS[i], READING[reading].options);
                    self->jobs[reading][context][i][run] = job;
                }
            }
        }
    }
}

static void collect(void *study)
{
    detection_study *self = study;
    self->alone = lab_detect_tally_runs(self->alone_jobs, (size_t)self->runs);
    for (int reading = 0; reading < READINGS; reading++) {
        for (int context = 0; context < CONTEXTS; context++) {
            for (int i = 0; i < DETECTORS; i++) {
                self->results[reading][context][i] =
                    lab_detect_tally_runs(self->jobs[reading][context][i], (size_t)self->runs);
            }
        }
    }
}

/* A lead of less than twice its standard error is a partial result. */
static void add_faster(const detection_study *self, lab_claims *claims, int context, int winner,
                       int loser)
{
    const lab_detect_tally *ours = self->results[JUDGED][context];
    const double *theirs = PUBLISHED[context].seconds;
    const char *text = hc_format("%s: %s beats %s", PUBLISHED[context].name, PAPER_NAMES[winner],
                                 PAPER_NAMES[loser]);
    lab_claim *claim = lab_claims_add(claims, LAB_EVERY, text);
    claim->published = hc_format("%g s against %g s", theirs[winner], theirs[loser]);
    claim->measured = hc_format("%.3g s against %.3g s", ours[winner].seconds, ours[loser].seconds);
    lab_claim_compare(claim, ours[winner].seconds, LAB_BELOW, ours[loser].seconds)->noise =
        2 * hypot(ours[loser].seconds_error, ours[winner].seconds_error);
}

static void add_totals(const detection_study *self, lab_claims *claims)
{
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, "the detector changes the total time little");
    double spread = 0;
    double wrong = 0;
    double messages[DETECTORS] = {0};
    for (int context = 0; context < CONTEXTS; context++) {
        const lab_detect_tally *ours = self->results[JUDGED][context];
        for (int i = 0; i < DETECTORS; i++) {
            double change = fabs(ours[i].seconds / ours[CENTRALIZED].seconds - 1);
            lab_claim_compare(claim, change, LAB_AT_MOST, 0.05);
            spread = fmax(spread, change);
            wrong += ours[i].false_detections;
            messages[i] += ours[i].messages;
        }
    }
    claim->published = "5% at most";
    claim->measured = hc_format("%.0f%% at most", 100 * spread);

    claim = lab_claims_add(claims, LAB_EVERY, "forwarding costs the most messages");
    claim->published = "stated";
    claim->measured =
        hc_format("%.0f, against %.0f centralized and %.0f decentralized", messages[FORWARDED],
                  messages[CENTRALIZED], messages[DECENTRALIZED]);
    lab_claim_compare(claim, messages[FORWARDED], LAB_ABOVE, messages[CENTRALIZED]);
    lab_claim_compare(claim, messages[FORWARDED], LAB_ABOVE, messages[DECENTRALIZED]);

    claim = lab_claims_add(claims, LAB_EVERY, "with the wait, no detection is false");
    claim->published = "stated";
    claim->measured = hc_format("%.0f false", wrong);
    lab_claim_compare(claim, wrong, LAB_AT_MOST, 0);
}

static void add_claims(const void *study, lab_claims *claims)
{
    const detection_study *self = study;
    for (int context = DISTANT_SMALL; context <= DISTANT_LARGE; context++) {
        add_faster(self, claims, context, DECENTRALIZED, CENTRALIZED);
        add_faster(self, claims, context, DECENTRALIZED, FORWARDED);
    }
    add_faster(self, claims, LOCAL, CENTRALIZED, DECENTRALIZED);
    add_faster(self, claims, LOCAL, CENTRALIZED, FORWARDED);
    add_totals(self, claims);

    double gain = self->alone.seconds / self->results[JUDGED][DISTANT_LARGE][DECENTRALIZED].seconds;
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, "distant 600: ten machines beat the fastest alone");
    claim->published = hc_format("%.1f times as fast",
                                 ALONE_SECONDS / PUBLISHED[DISTANT_LARGE].seconds[DECENTRALIZED]);
    claim->measured = hc_format("%.2f times as fast", gain);
    lab_claim_compare(claim, gain, LAB_ABOVE, 1);

    claim = lab_claims_add(claims, LAB_EVERY, "the times themselves");
    claim->published = "155 to 651 s";
    claim->measured = "the paper's step and tolerance are unknown";
}

static lab_table *tabulate(const void *study)
{
    const detection_study *self = study;
    lab_table *table =
        lab_table_create((lab_column[]){{"reading", NULL, LAB_TEXT},
                                        {"context", NULL, LAB_TEXT},
                                        {"grid", "", LAB_COUNT},
                                        {"detector", NULL, LAB_TEXT},
                                        {"seconds", "time", LAB_SECONDS},
                                        {"standard_error_seconds", "", LAB_SECONDS},
                                        {"over_centralized", "ratio", LAB_RATIO},
                                        {"published_seconds", "", LAB_COUNT},
                                        {"published_over_centralized", "paper", LAB_RATIO},
                                        {"messages", NULL, LAB_COUNT},
                                        {"false_detections", "false", LAB_COUNT},
                                        {"worst_residual", "residual", LAB_REAL},
                                        {0}});
    for (int reading = 0; reading < READINGS; reading++) {
        for (int context = 0; context < CONTEXTS; context++) {
            const lab_detect_tally *ours = self->results[reading][context];
            const double *theirs = PUBLISHED[context].seconds;
            for (int i = 0; i < DETECTORS; i++) {
                lab_table_text(table, "%s", READING[reading].name);
                lab_table_text(table, "%s", PUBLISHED[context].name);
                lab_table_number(table, grid_of(self, context));
                lab_table_text(table, "%s", PAPER_NAMES[i]);
                LAB_NUMBERS(table, ours[i].seconds, ours[i].seconds_error,
                            ours[i].seconds / ours[CENTRALIZED].seconds, theirs[i],
                            theirs[i] / theirs[CENTRALIZED], round(ours[i].messages),
                            ours[i].false_detections, ours[i].worst_residual);
            }
        }
    }
    return table;
}

static void draw_detector(const detection_study *self, lab_page *page, int detector)
{
    const char *title = hc_format("The %s detector against the centralized", PAPER_NAMES[detector]);
    lab_figure *figure = lab_figure_create(
        PAPER_NAMES[detector], title, (lab_axis){"the paper's context and grid", LAB_NAMES},
        (lab_axis){"total time, over the centralized", LAB_FROM_ZERO});
    lab_figure_series(figure, LAB_BARS, "published");
    for (int context = 0; context < CONTEXTS; context++) {
        const double *theirs = PUBLISHED[context].seconds;
        lab_figure_bar(figure, PUBLISHED[context].name, theirs[detector] / theirs[CENTRALIZED]);
    }
    for (int reading = 0; reading < READINGS; reading++) {
        lab_figure_series(figure, LAB_BARS, "%s", READING[reading].name);
        for (int context = 0; context < CONTEXTS; context++) {
            const lab_detect_tally *ours = self->results[reading][context];
            lab_figure_bar(figure, PUBLISHED[context].name,
                           ours[detector].seconds / ours[CENTRALIZED].seconds);
        }
    }
    lab_page_figure(page, figure, "Below 1, the %s detector is the faster.", PAPER_NAMES[detector]);
}

static void draw(const void *study, lab_page *page)
{
    draw_detector(study, page, DECENTRALIZED);
    draw_detector(study, page, FORWARDED);
    lab_page_machine(page, PUBLISHED[DISTANT_SMALL].machine);
    lab_page_machine(page, PUBLISHED[LOCAL].machine);
}

static const char *describe(const void *study)
{
    const detection_study *self = study;
    return hc_format(
        "Grids of %d and %d points a side on 10 nodes of wan, and %d on 40 of lan: 1/%d of\n"
        "the paper's. Steps of %g s; seeds for each time: %d. A smaller grid computes less for\n"
        "each wait, which magnifies the detectors' differences. The claims are judged on a\n"
        "chain of neighbouring strips, with a wait that covers its traversal.",
        grid_of(self, DISTANT_SMALL), grid_of(self, DISTANT_LARGE), grid_of(self, LOCAL),
        self->shrink, self->step_seconds, self->runs);
}

static const lab_paper PAPER = {
    .name = "detection",
    .summary = "Bahi et al.: three convergence detectors on a grid",
    .position = 20,
    .argp = {OPTIONS, parse,
             .doc = "Table III of Bahi et al. 2005: three convergence detectors, on a local "
                    "cluster and on distant sites."},
    .without = LAB_MACHINE,
    .machine = "lan",
    .defaults = &(const detection_study){.shrink = 5, .runs = 3, .step_seconds = 720},
    .study_bytes = sizeof(detection_study),
    .rounds = (const lab_round[]){{"Table III", add_runs}, {0}},
    .collect = collect,
    .claim = add_claims,
    .title = "Bahi et al. 2005: decentralized convergence detection",
    .describe = describe,
    .sections = (const lab_section[]){
        {"Table III", .draw = draw}, {.tabulate = tabulate, .name = "times"}, {0}}};
LAB_REGISTER_PAPER(PAPER)
