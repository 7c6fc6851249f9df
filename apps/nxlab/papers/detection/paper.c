/* nxlab replay detection: Table III of Bahi, Contassot-Vivier, Couturier and Vernier 2005.
 *
 * The paper gives neither its time step, its tolerance, its tree nor its wait. It allows any tree,
 * so a claim must hold both on the chain of neighbouring strips and on the cube's tree, with a wait
 * that covers a traversal. A third reading shows how much that wait matters. */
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
    TREES = 2, /* the first readings, which are judged */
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

/* The 600 x 600 grid on the fastest of the distant machines. */
static const double ALONE_SECONDS = 1987;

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

static double fastest_speed(const lab_options *options)
{
    hc_profile *profile = lab_options_load(options, PUBLISHED[DISTANT_LARGE].machine);
    const hc_machine *machine = hc_profile_machine(profile);
    double fastest = 0;
    for (int32_t node = 0; node < PUBLISHED[DISTANT_LARGE].nodes; node++) {
        fastest = fmax(fastest, hc_machine_speed(machine, node) / machine->speed);
    }
    hc_profile_destroy(profile);
    return fastest;
}

static void add_runs(void *study, const lab_options *options, lab_jobs *jobs)
{
    detection_study *self = study;
    for (int run = 0; run < self->runs; run++) {
        int64_t seed = options->seed + run;
        self->alone_jobs[run] = add_run(self, jobs, DISTANT_LARGE, 1, seed);
        lab_job_set(self->alone_jobs[run], "node_speeds=%g", fastest_speed(options));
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

/* In percent of the loser's time. */
static double lead(double winner_seconds, double loser_seconds)
{
    return 100 * (1 - winner_seconds / loser_seconds);
}

/* A lead that has the right sign holds only in part if it is lost in the noise of the seeds, or is
 * not of the paper's size. */
static void add_faster(const detection_study *self, lab_claims *claims, int context, int winner,
                       int loser)
{
    double published = lead(PUBLISHED[context].seconds[winner], PUBLISHED[context].seconds[loser]);
    const char *text = hc_format("%s: %s beats %s", PUBLISHED[context].name, PAPER_NAMES[winner],
                                 PAPER_NAMES[loser]);
    lab_claim *claim = lab_claims_add(claims, LAB_EVERY, text);
    double leads[TREES];
    for (int tree = 0; tree < TREES; tree++) {
        const lab_detect_tally *ours = self->results[tree][context];
        leads[tree] = lead(ours[winner].seconds, ours[loser].seconds);
        lab_claim_compare(claim, ours[winner].seconds, LAB_BELOW, ours[loser].seconds)->noise =
            2 * hypot(ours[loser].seconds_error, ours[winner].seconds_error);
        lab_comparison *size = lab_claim_compare(claim, leads[tree], LAB_NEAR, published);
        size->tolerance = 1;
        size->slack = INFINITY;
    }
    bool has_both = winner != CENTRALIZED && loser != CENTRALIZED;
    claim->shown_in = has_both ? "times" : PAPER_NAMES[winner == CENTRALIZED ? loser : winner];
    claim->published = hc_format("by %.1f%%", published);
    claim->measured = hc_format("by %.1f%% and %.1f%%", leads[0], leads[1]);
    claim->tolerance = "over two standard errors, and at most twice the paper's";
}

static void add_little_change(const detection_study *self, lab_claims *claims)
{
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, "the detector changes the total time little");
    double most[TREES] = {0};
    for (int tree = 0; tree < TREES; tree++) {
        for (int context = 0; context < CONTEXTS; context++) {
            const lab_detect_tally *ours = self->results[tree][context];
            for (int i = FORWARDED; i < DETECTORS; i++) {
                double change = 100 * fabs(ours[i].seconds / ours[CENTRALIZED].seconds - 1);
                lab_claim_compare(claim, change, LAB_AT_MOST, 5)->slack = 5;
                most[tree] = fmax(most[tree], change);
            }
        }
    }
    claim->published = "5% at most";
    claim->measured = hc_format("%.0f%% and %.0f%% at most", most[0], most[1]);
    claim->tolerance = "up to 10% is in part";
}

static void add_messages(const detection_study *self, lab_claims *claims)
{
    lab_claim *claim = lab_claims_add(claims, LAB_MOST, "forwarding costs the most messages");
    double least[TREES] = {INFINITY, INFINITY};
    for (int tree = 0; tree < TREES; tree++) {
        for (int context = 0; context < CONTEXTS; context++) {
            const lab_detect_tally *ours = self->results[tree][context];
            double ratio = ours[FORWARDED].messages /
                           fmax(ours[CENTRALIZED].messages, ours[DECENTRALIZED].messages);
            lab_claim_compare(claim, ratio, LAB_ABOVE, 1)->noise = 0.1;
            least[tree] = fmin(least[tree], ratio);
        }
    }
    claim->published = "stated";
    claim->measured = hc_format("at least %.2f and %.2f times the next", least[0], least[1]);
    claim->tolerance = "by 10%, in every context";
}

static void add_soundness(const detection_study *self, lab_claims *claims)
{
    lab_claim *claim = lab_claims_add(claims, LAB_EVERY, "with the wait, no detection is false");
    double wrong = 0;
    for (int i = 0; i < TREES * CONTEXTS * DETECTORS; i++) {
        const lab_detect_tally *it =
            &self->results[i % TREES][i / TREES % CONTEXTS][i / TREES / CONTEXTS];
        lab_claim_compare(claim, it->false_detections, LAB_AT_MOST, 0);
        wrong += it->false_detections;
    }
    claim->published = "stated";
    claim->measured = hc_format("%.0f false", wrong);
    claim->tolerance = "none";
}

static void add_gain(const detection_study *self, lab_claims *claims)
{
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, "distant 600: ten machines beat the fastest alone");
    double least = INFINITY;
    double most = 0;
    for (int i = 0; i < TREES * DETECTORS; i++) {
        double gain =
            self->alone.seconds / self->results[i % TREES][DISTANT_LARGE][i / TREES].seconds;
        lab_claim_compare(claim, gain, LAB_ABOVE, 1);
        lab_comparison *size = lab_claim_compare(
            claim, gain, LAB_NEAR, ALONE_SECONDS / PUBLISHED[DISTANT_LARGE].seconds[i / TREES]);
        size->tolerance = 0.25;
        size->slack = INFINITY;
        least = fmin(least, gain);
        most = fmax(most, gain);
    }
    claim->published = hc_format("%.1f times as fast",
                                 ALONE_SECONDS / PUBLISHED[DISTANT_LARGE].seconds[DECENTRALIZED]);
    claim->measured = hc_format("%.2f to %.2f times as fast", least, most);
    claim->tolerance = "25% of it, with every detector; faster at all is in part";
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
    add_little_change(self, claims);
    add_messages(self, claims);
    add_soundness(self, claims);
    add_gain(self, claims);

    lab_claim *claim = lab_claims_add(claims, LAB_EVERY, "the times themselves");
    claim->published = "155 to 651 s";
    claim->measured = "the paper's step and tolerance are unknown";
    for (claim = claims->rows; claim < claims->rows + claims->count; claim++) {
        claim->shown_in = claim->shown_in ? claim->shown_in : "times";
    }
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
        "each wait, which magnifies the detectors' differences. A claim must hold on a chain of\n"
        "neighbouring strips and on the cube's tree, whose figures are given in that order.",
        grid_of(self, DISTANT_SMALL), grid_of(self, DISTANT_LARGE), grid_of(self, LOCAL),
        self->shrink, self->step_seconds, self->runs);
}

static const lab_term TERMS[] = {
    {"reading", "The tree and the wait, which the paper does not give."},
    {"context", "The paper's machines, and the side of its grid."},
    {"detector", "The protocol that stops the iteration."},
    {"time", "The mean over the seeds."},
    {"ratio", "That time over the centralized detector's."},
    {"paper", "The same ratio in the paper's Table III."},
    {"messages", "The detector's, in a mean run."},
    {"false", "Stops before any instant at which every node was quiet."},
    {"residual", "The worst final residual of any run."},
    {0}};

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
    .rounds = (const lab_round[]){{"Table III", .add = add_runs}, {0}},
    .collect = collect,
    .claim = add_claims,
    .title = "Bahi et al. 2005: decentralized convergence detection",
    .source = "Bahi, Contassot-Vivier, Couturier and Vernier 2005, Table III and its text",
    .describe = describe,
    .sections = (const lab_section[]){
        {"Table III", .draw = draw}, {.tabulate = tabulate, .name = "times", .terms = TERMS}, {0}}};
LAB_REGISTER_PAPER(PAPER)
