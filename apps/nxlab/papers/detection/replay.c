/* nxlab replay detection: Table III of Bahi, Contassot-Vivier, Couturier and Vernier 2005.
 *
 * The paper gives neither its time step, its tolerance, its tree nor its wait. The verdicts use
 * the reading closest to its text: the tree is the chain of neighbouring strips, and the wait
 * covers a traversal. The other readings show how much those two choices matter. */
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/detect/tally.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/replay/claims.h"
#include "hypercube/support/memory.h"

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
    lab_options options;
    int shrink;
    int runs;
    double step_seconds;
    lab_detect_tally results[READINGS][CONTEXTS][DETECTORS];
    lab_detect_tally alone;
} replay;

static error_t parse(int key, char *text, struct argp_state *state)
{
    replay *self = state->input;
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

static int grid_of(const replay *self, int context)
{
    return PUBLISHED[context].grid / self->shrink;
}

static lab_job *add_run(const replay *self, lab_jobs *jobs, int context, int run, bool alone)
{
    lab_job *job =
        lab_jobs_nxrun(jobs, PUBLISHED[context].machine, alone ? 1 : PUBLISHED[context].nodes);
    job->brief_stats = true;
    if (alone) {
        lab_job_words(job, "--set %s", ALONE_SETTING);
    }
    lab_job_words(job, "--seed %lld diurnal --grid %d --step %g",
                  (long long)(self->options.seed + run) % INT32_MAX, grid_of(self, context),
                  self->step_seconds);
    return job;
}

static void measure(replay *self)
{
    enum {
        CELLS = READINGS * CONTEXTS * DETECTORS
    };
    lab_jobs *jobs = lab_jobs_create(&self->options);
    lab_job *runs[CELLS][MOST_RUNS];
    lab_job *alone[MOST_RUNS];
    for (int run = 0; run < self->runs; run++) {
        alone[run] = add_run(self, jobs, DISTANT_LARGE, run, true);
        for (int cell = 0; cell < CELLS; cell++) {
            runs[cell][run] = add_run(self, jobs, cell / DETECTORS % CONTEXTS, run, false);
            lab_job_words(runs[cell][run], "--detector %s %s", PROTOCOLS[cell % DETECTORS],
                          READING[cell / DETECTORS / CONTEXTS].options);
        }
    }
    lab_jobs_run(jobs, "Table III");
    self->alone = lab_detect_tally_runs(alone, (size_t)self->runs);
    for (int cell = 0; cell < CELLS; cell++) {
        self->results[cell / DETECTORS / CONTEXTS][cell / DETECTORS % CONTEXTS][cell % DETECTORS] =
            lab_detect_tally_runs(runs[cell], (size_t)self->runs);
    }
    lab_jobs_destroy(jobs);
}

static lab_table *tabulate(const replay *self)
{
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
                lab_table_number(table, ours[i].seconds);
                lab_table_number(table, ours[i].seconds_error);
                lab_table_number(table, ours[i].seconds / ours[CENTRALIZED].seconds);
                lab_table_number(table, theirs[i]);
                lab_table_number(table, theirs[i] / theirs[CENTRALIZED]);
                lab_table_number(table, round(ours[i].messages));
                lab_table_number(table, ours[i].false_detections);
                lab_table_number(table, ours[i].worst_residual);
            }
        }
    }
    return table;
}

/* A lead of less than twice its standard error is a partial result. */
static void claim_faster(const replay *self, lab_table *claims, int context, int winner, int loser)
{
    const lab_detect_tally *ours = self->results[JUDGED][context];
    const double *theirs = PUBLISHED[context].seconds;
    double lead = ours[loser].seconds - ours[winner].seconds;
    double noise = 2 * hypot(ours[loser].seconds_error, ours[winner].seconds_error);
    char *claim = hc_format("%s: %s beats %s", PUBLISHED[context].name, PAPER_NAMES[winner],
                            PAPER_NAMES[loser]);
    char *published = hc_format("%g s against %g s", theirs[winner], theirs[loser]);
    lab_claims_add(claims, claim, published,
                   lead > 0 && lead < noise ? LAB_PARTLY_REPRODUCED : lab_verdict_if(lead > 0),
                   "%.3g s against %.3g s", ours[winner].seconds, ours[loser].seconds);
    free(claim);
    free(published);
}

static void claim_totals(const replay *self, lab_table *claims)
{
    double spread = 0;
    double wrong = 0;
    double messages[DETECTORS] = {0};
    for (int context = 0; context < CONTEXTS; context++) {
        const lab_detect_tally *ours = self->results[JUDGED][context];
        for (int i = 0; i < DETECTORS; i++) {
            spread = fmax(spread, fabs(ours[i].seconds / ours[CENTRALIZED].seconds - 1));
            wrong += ours[i].false_detections;
            messages[i] += ours[i].messages;
        }
    }
    lab_claims_add(claims, "the detector changes the total time little", "5% at most",
                   lab_verdict_if(spread <= 0.05), "%.0f%% at most", 100 * spread);
    lab_claims_add(
        claims, "forwarding costs the most messages", "stated",
        lab_verdict_if(messages[FORWARDED] > fmax(messages[CENTRALIZED], messages[DECENTRALIZED])),
        "%.0f, against %.0f centralized and %.0f decentralized", messages[FORWARDED],
        messages[CENTRALIZED], messages[DECENTRALIZED]);
    lab_claims_add(claims, "with the wait, no detection is false", "stated",
                   lab_verdict_if(wrong == 0), "%.0f false", wrong);
}

static lab_table *judge(const replay *self)
{
    lab_table *claims = lab_claims_create();
    for (int context = DISTANT_SMALL; context <= DISTANT_LARGE; context++) {
        claim_faster(self, claims, context, DECENTRALIZED, CENTRALIZED);
        claim_faster(self, claims, context, DECENTRALIZED, FORWARDED);
    }
    claim_faster(self, claims, LOCAL, CENTRALIZED, DECENTRALIZED);
    claim_faster(self, claims, LOCAL, CENTRALIZED, FORWARDED);
    claim_totals(self, claims);
    char *published = hc_format("%.1f times as fast",
                                ALONE_SECONDS / PUBLISHED[DISTANT_LARGE].seconds[DECENTRALIZED]);
    double gain = self->alone.seconds / self->results[JUDGED][DISTANT_LARGE][DECENTRALIZED].seconds;
    lab_claims_add(claims, "distant 600: ten machines beat the fastest alone", published,
                   lab_verdict_if(gain > 1), "%.2f times as fast", gain);
    free(published);
    lab_claims_add(claims, "the times themselves", "155 to 651 s", LAB_NOT_TESTED,
                   "the paper's step and tolerance are unknown");
    return claims;
}

static void draw(const replay *self, lab_page *page, int detector)
{
    char *title = hc_format("The %s detector against the centralized", PAPER_NAMES[detector]);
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
    free(title);
}

static void report(const replay *self)
{
    lab_table *times = tabulate(self);
    lab_table *claims = judge(self);
    char *summary = hc_format(
        "Grids of %d and %d points a side on 10 nodes of wan, and %d on 40 of lan: 1/%d of\n"
        "the paper's. Steps of %g s; seeds for each time: %d. A smaller grid computes less for\n"
        "each wait, which magnifies the detectors' differences. The claims are judged on a\n"
        "chain of neighbouring strips, with a wait that covers its traversal.",
        grid_of(self, DISTANT_SMALL), grid_of(self, DISTANT_LARGE), grid_of(self, LOCAL),
        self->shrink, self->step_seconds, self->runs);
    if (!self->options.csv) {
        printf("%s\n\n", summary);
        lab_table_print(times, false);
        putchar('\n');
    }
    lab_table_print(claims, self->options.csv);

    lab_page *page =
        lab_page_create(&self->options, "Bahi et al. 2005: decentralized convergence detection");
    lab_page_text(page, "%s", summary);
    lab_page_table(page, "claims", claims);
    lab_page_heading(page, "Table III");
    draw(self, page, DECENTRALIZED);
    draw(self, page, FORWARDED);
    lab_page_table(page, "times", times);
    lab_page_machine(page, PUBLISHED[DISTANT_SMALL].machine);
    lab_page_machine(page, PUBLISHED[LOCAL].machine);
    lab_page_finish(page);
    free(summary);
    lab_table_destroy(times);
    lab_table_destroy(claims);
}

int lab_replay_detection(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"shrink", 'k', "N", 0, "Divide each side of the paper's grids by N (default 5)", 0},
        {"runs", 'r', "N", 0, "Seeds for each time (default 3; the paper has 10)", 0},
        {"step", 's', "SECONDS", 0, "The time step (default 720)", 0},
        {0},
    };
    static const struct argp argp = {.options = options,
                                     .parser = parse,
                                     .doc = "Table III of Bahi et al. 2005: three convergence "
                                            "detectors, on a local cluster and on distant sites."};
    replay self = {.options.machine = "lan", .shrink = 5, .runs = 3, .step_seconds = 720};
    lab_options_parse(&self.options, LAB_ALL_OPTIONS & ~(unsigned)LAB_MACHINE, &argp, &self, argc,
                      argv);
    measure(&self);
    report(&self);
    lab_options_release(&self.options);
    return 0;
}
